// Checks the rules that emitters rely on. It runs on every build, so it takes time in proportion to
// the size of the IR.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <map>
#include <stdexcept>

#include "backend/ir/liveness.h"

namespace marsc::ir {
namespace {

using Kind = Statement::Kind;
using Exit = Terminator::Kind;

bool has_type(Value value, Type type) { return value && value->type == type; }
bool is_integer(Type type) { return type == Type::I32 || type == Type::I64; }
bool is_wide(Type type) { return type == Type::I64 || type == Type::F64; }
bool only_guest(RegisterSet registers) { return (registers - RegisterSet::all_guest()).empty(); }

// `make` has seen to it that an operation's operands agree with each other.
bool has_fitting_operands(Value value) {
  const Type to = value->type;
  const Type from = value.operand(0)->type;
  switch (value->op) {
    case Op::And:
    case Op::Or:
    case Op::Xor:
    case Op::Equal:
    case Op::NotEqual: return !is_float(from);
    case Op::DivSigned:
    case Op::RemSigned:
    case Op::DivUnsigned:
    case Op::RemUnsigned: return from == Type::I32;
    case Op::Not:
    case Op::Select: return from == Type::Bool;
    case Op::ZeroExtend:
    case Op::SignExtend: return is_integer(to) && from < to;
    case Op::Truncate: return from == Type::I64 && to == Type::I32;
    case Op::Bitcast: return is_float(from) != is_float(to) && is_wide(from) == is_wide(to);
    case Op::IntToFloat: return from == Type::I32 && is_float(to);
    case Op::FloatToInt: return is_float(from) && to == Type::I32;
    case Op::StepsFit: return from == Type::I64;
    default: return value->op >= Op::FloatAdd ? is_float(from) : is_integer(from);
  }
}

bool moves(const Statement& access, Type type) {
  const bool has_address =
      has_type(access.a, Type::I32) || (has_type(access.a, Type::I64) && !access.checked);
  if (type == Type::I32) return has_address && std::has_single_bit(access.size) && access.size <= 4;
  return has_address && is_float(type) && access.size == (is_wide(type) ? 8 : 4);
}

Type result_type(const Statement& s) {
  if (s.kind == Kind::Assign) return s.a->type;
  if (s.kind != Kind::Load) return Type::I32;
  if (s.target == 0) return s.size == 8 ? Type::F64 : Type::I32;
  return register_type(s.target);
}

bool is_well_typed(const Statement& s) {
  if (s.checked && !s.is_access()) return false;
  switch (s.kind) {
    case Kind::Assign: return s.a && !s.b;
    case Kind::CheckedAdd:
    case Kind::CheckedSub: return has_type(s.a, Type::I32) && has_type(s.b, Type::I32);
    case Kind::Load: return moves(s, result_type(s));
    case Kind::Store: return s.b && moves(s, s.b->type);
    case Kind::StoreTable: return has_type(s.a, Type::I32) && (!s.b || has_type(s.b, Type::I32));
    case Kind::Scan: return has_type(s.a, Type::I32) && has_type(s.b, Type::I64);
    case Kind::Guard: return has_type(s.a, Type::Bool);
    case Kind::GuardSpan:
      return has_type(s.a, Type::I32) && std::has_single_bit(s.size) && s.length > 0;
    case Kind::GuardApart: return has_type(s.a, Type::I32) && has_type(s.b, Type::I32);
    case Kind::Syscall: return !s.a && !s.b;
  }
  return false;
}

bool has_its_shape(const Terminator& exit) {
  const size_t count = exit.successors.size();
  switch (exit.kind) {
    case Exit::Jump: return count == 1 && !exit.value;
    case Exit::Branch: return count == 2 && has_type(exit.value, Type::Bool);
    case Exit::Call: return count == 1 && has_type(exit.value, Type::I32);
    case Exit::TailJump:
    case Exit::Return: return has_type(exit.value, Type::I32);
    case Exit::Leave:
    case Exit::Halt: return count == 0 && !exit.value;
  }
  return false;
}

bool has_repeats(std::vector<uint32_t> numbers) {
  std::ranges::sort(numbers);
  return std::ranges::adjacent_find(numbers) != numbers.end();
}

class FunctionVerifier {
 public:
  FunctionVerifier(const Module& module, const Function& function)
      : module_(module), function_(function) {}

  void run() {
    for (const Block& block : function_.blocks) check_edges(block);
    const FlowGraph graph(function_);
    graph_ = &graph;
    for (BlockId id : graph.order()) {
      current_ = id;
      check_statements();
      check_terminator();
      check_version();
    }
    check_entries();
    check_cycles();
    check_pairs();
  }

 private:
  struct Temporary {
    BlockId block;
    Type type;
  };

  void require(bool holds, std::string_view rule) const {
    if (holds) return;
    throw std::logic_error(
        fmt::format("malformed IR at {:#x} in {}: {}", pc_, function_.name, rule));
  }

  const Block& block() const { return function_.blocks[current_]; }

  void check_edges(const Block& from) {
    pc_ = from.address;
    require(has_its_shape(from.terminator),
            "a terminator has the value and successors of its kind");
    for (BlockId to : from.terminator.successors) {
      require(to < function_.blocks.size(), "a successor is a block of the function");
    }
  }

  void check_value(Value value) {
    if (!value || value.constant()) return;
    if (const std::optional<Variable> v = value.variable()) {
      if (*v < var::register_count) {
        return require(value->type == register_type(*v), "a variable is read as its own type");
      }
      const auto found = temporaries_.find(*v);
      require(found != temporaries_.end() && graph_->dominates(found->second.block, current_),
              "a temporary is assigned before it is read");
      return require(value->type == found->second.type, "a variable is read as its own type");
    }
    require(has_fitting_operands(value), "an operation has operands of its types");
    require(value->op != Op::StepsFit || block().version == Version::Guard,
            "only a loop's guard looks ahead");
    for (Value operand : value->operands()) check_value(operand);
  }

  void check_target(const Statement& s) {
    if (s.target == 0) return;
    if (s.target < var::register_count) {
      return require(result_type(s) == register_type(s.target), "a register is given its own type");
    }
    require(s.target >= var::first_temporary && s.target < function_.next_temporary &&
                temporaries_.try_emplace(s.target, Temporary{current_, result_type(s)}).second,
            "a temporary is the function's own, and is assigned once");
  }

  void check_table(const Statement& s) {
    require(s.table < function_.tables.size() && !function_.tables[s.table].empty(),
            "a table exists and has entries");
    const auto overlap = [](TableEntry a, TableEntry b) {
      return int64_t{a.offset} + 4 > b.offset;
    };
    const std::vector<TableEntry>& entries = function_.tables[s.table];
    require(std::ranges::adjacent_find(entries, overlap) == entries.end(),
            "a table's words are in order and apart");
  }

  void check_resumption(RegisterSet needs) const {
    require(only_guest(needs), "the interpreter takes over only the guest's registers");
    require(!module_.precise || needs == module_.observable,
            "precise code hands over every register");
  }

  // Where the run can end or change hands, the runtime is told the instruction and the step.
  void check_stop(const Statement& s, uint32_t earliest_step) {
    require(module_.program->statement_at(s.pc) != nullptr, "a statement is of an instruction");
    // A guard may stand at the end of a block, for the instruction after it.
    require(s.step >= earliest_step && s.step < block().steps + (s.is_guard() ? 1 : 0),
            "steps are numbered in order, within their block's count");
    const bool may_leave = s.is_guard() || (module_.precise && s.can_fault());
    require(!s.in_delay_slot || (!may_leave && s.kind != Kind::Syscall),
            "nothing leaves from a delay slot");
    if (may_leave) check_resumption(s.resume_needs);
  }

  void check_statements() {
    pc_ = block().address;
    if (block().tests_deadline) check_resumption(block().resume_needs);
    uint32_t step = 0;
    for (const Statement& s : block().statements) {
      pc_ = s.pc;
      require(is_well_typed(s), "a statement has operands of its types");
      check_value(s.a);
      check_value(s.b);
      check_target(s);
      if (s.kind == Kind::StoreTable) check_table(s);
      require(s.kind != Kind::Scan || block().version == Version::Guard,
              "only a loop's guard looks ahead");
      if (!s.can_fault() && !s.is_guard() && s.kind != Kind::Syscall) continue;
      check_stop(s, step);
      step = s.step;
    }
  }

  void check_terminator() {
    const Terminator& exit = block().terminator;
    pc_ = block().address;
    check_value(exit.value);
    if (exit.kind == Exit::Halt) {
      const std::vector<Statement>& all = block().statements;
      require(!all.empty() && all.back().service != nullptr && all.back().service->exits(),
              "only an exit halts");
    } else if (exit.kind == Exit::Call) {
      const uint32_t link = exit.pc + (module_.program->settings.delayed_branching ? 8 : 4);
      require(function_.blocks[exit.successors.front()].address == link,
              "a call's successor is its return site");
    } else if (exit.escapes() && exit.successors.size() > 1) {
      std::vector<uint32_t> cases;
      cases.reserve(exit.successors.size());
      for (BlockId to : exit.successors) cases.push_back(function_.blocks[to].address);
      require(!has_repeats(std::move(cases)), "the cases of a jump have different addresses");
    }
  }

  void check_version() {
    const Terminator& exit = block().terminator;
    for (size_t index = 0; index < exit.successors.size(); ++index) {
      const bool is_guarded = block().version == Version::Guard && index == 0;
      require(function_.blocks[exit.successors[index]].version != Version::Fast || is_guarded ||
                  block().version == Version::Fast,
              "a fast loop is reached only through its guard");
    }
  }

  void check_entries() {
    pc_ = function_.address();
    require(function_.blocks.front().is_entry, "the head is an entry");
    const Liveness liveness(module_, function_, *graph_);
    for (BlockId id : function_.entries()) {
      const Block& entry = function_.blocks[id];
      pc_ = entry.address;
      require(!entry.is_inlined && entry.version != Version::Fast,
              "an entry assumes nothing about the way to it");
      require(only_guest(liveness.at_start(id)), "an entry reads only the guest's registers");
    }
  }

  // Without the blocks that bound the time to the next test, the rest can be put in order.
  void check_cycles() {
    if (graph_->loops().empty()) return;
    const auto is_cut = [&](BlockId id) {
      return function_.blocks[id].tests_deadline || function_.blocks[id].version == Version::Fast;
    };
    std::vector<size_t> waits_for(function_.blocks.size());
    std::vector<BlockId> ready;
    for (BlockId id : graph_->order()) {
      waits_for[id] = is_cut(id) ? 0 : graph_->predecessors(id).size();
      if (waits_for[id] == 0) ready.push_back(id);
    }
    while (!ready.empty()) {
      const Block& from = function_.blocks[ready.back()];
      ready.pop_back();
      for (BlockId to : from.terminator.successors) {
        if (!is_cut(to) && --waits_for[to] == 0) ready.push_back(to);
      }
    }
    for (BlockId id : graph_->order()) {
      pc_ = function_.blocks[id].address;
      require(waits_for[id] == 0, "every cycle tests the deadline");
    }
  }

  void check_pairs() {
    pc_ = function_.address();
    const RegisterSet named = function_.named_registers();
    for (Variable v : named) {
      require(!var::is_single(v) || !named.contains(var::double_of(v - var::first_single)),
              "a pair of registers is either two singles or a double");
    }
  }

  const Module& module_;
  const Function& function_;
  const FlowGraph* graph_ = nullptr;
  BlockId current_ = 0;
  uint32_t pc_ = 0;
  std::map<Variable, Temporary> temporaries_;
};

}  // namespace

void verify(const Module& module) {
  const auto require = [](bool holds, std::string_view rule) {
    if (!holds) throw std::logic_error(fmt::format("malformed IR: {}", rule));
  };
  for (const Function* function : module.functions_and_copies()) {
    require(!function->blocks.empty(), "a function has a head");
    FunctionVerifier(module, *function).run();
  }
  require(std::ranges::is_sorted(module.functions, {}, &Function::address),
          "functions are in order of address");
  require(!has_repeats(module.entry_addresses()), "an address has one entry at most");
}

}  // namespace marsc::ir
