#include "backend/cpp/fast_loops.h"

#include <fmt/core.h>

#include <algorithm>

#include "backend/cpp/text/expressions.h"
#include "backend/cpp/text/layout.h"
#include "backend/passes/passes.h"

namespace marsc::backend::cpp {
namespace {

using namespace ir;
using Kind = Statement::Kind;

// Where a check fails or the loop ends early, the iteration is dropped for the checked loop to run.
constexpr std::string_view give_up = "return marsc_done;";

std::string_view unit_type(const Statement& s) {
  if (s.size == 4) return "unsigned";
  if (s.size == 2) return s.sign_extends ? "short" : "unsigned short";
  return s.sign_extends ? "signed char" : "unsigned char";
}

class FastLoopWriter {
 public:
  FastLoopWriter(const Function& function, const VersionedLoop& loop, Names& names)
      : function_(function), loop_(loop), values_(names, 0, function.blocks[loop.guard].address) {
    const Block& guard = function.blocks[loop.guard];
    used_ = guard.terminator.value->reads;
    for (const Statement& s : guard.statements) used_ |= s.reads();
    for (BlockId id : loop.fast) survey(id);
    used_.remove(var::iteration);
  }

  // Stores cannot be taken back, so nothing may give up after one.
  bool is_possible() const {
    bool all_words = true;
    for (Variable v : used_) all_words = all_words && register_type(v) == Type::I32;
    return all_words && !is_irregular_ && !gives_up_after_store_ && !used_.empty();
  }

  FastLoop write(const std::string& name) && {
    std::string arguments;
    std::vector<std::string> keep;
    text_ = fmt::format("MARSC_FAST_LOOP({}) {{\n", name);
    for (size_t index = 0; Variable v : used_) {
      arguments += ", " + variable_name(v);
      add(1,
          fmt::format("[[maybe_unused]] Word {} = marsc_registers[{}];", variable_name(v), index));
      if (written_.contains(v))
        keep.push_back(fmt::format("marsc_registers[{}] = {};", index, variable_name(v)));
      ++index;
    }
    write_guard();
    add(1, "Bits64 marsc_steps = 0;");
    add(1, fmt::format("for (Bits64 {0} = 0; {0} != {1}; ++{0}) {{",
                       values_.variable(var::iteration).text, values_.text(loop_.repeats)));
    if (gives_up_) {
      add(2, "const Bits64 marsc_done = marsc_steps;");
      for (const std::string& line : keep) add(2, line);
    }
    for (BlockId id : loop_.fast) write_block(id);
    add(1, "}");
    for (const std::string& line : keep) add(1, line);
    add(1, "return marsc_steps;");
    return {fmt::format("fast_forward({}{});", name, arguments), text_ + "}\n"};
  }

 private:
  bool is_inside(BlockId id) const { return std::ranges::count(loop_.fast, id) != 0; }

  // The count decides the loop's own test, which always goes on.
  std::vector<BlockId> ways_from(BlockId id) const {
    std::vector<BlockId> ways = function_.blocks[id].terminator.successors;
    if (id == loop_.counting) std::erase_if(ways, [&](BlockId to) { return !is_inside(to); });
    return ways;
  }

  void survey(BlockId id) {
    const auto may_give_up = [&] {
      gives_up_ = true;
      gives_up_after_store_ |= has_stored_;
    };
    const Block& block = function_.blocks[id];
    for (const Statement& s : block.statements) {
      used_ |= s.reads() | s.writes();
      written_ |= s.writes();
      if (s.can_fault() || s.is_guard()) may_give_up();
      has_stored_ |= s.kind == Kind::Store;
      is_irregular_ |= s.size == 8 || (s.b && is_float(s.b->type));
    }
    is_irregular_ |= block.terminator.escapes();
    if (block.terminator.value) used_ |= block.terminator.value->reads;
    for (BlockId to : ways_from(id)) {
      if (!is_inside(to)) may_give_up();
    }
  }

  void add(int depth, std::string_view code) { text_ += code_lines(depth, code); }

  std::string load(const Statement& s) {
    return fmt::format("marsc_fast.load<{}>({})", unit_type(s), wide_address(s));
  }

  std::string wide_address(const Statement& s) {
    return values_.text(s.a->type == Type::I64 ? s.a : widen_unsigned(s.a));
  }

  void write_guard() {
    const Block& guard = function_.blocks[loop_.guard];
    for (const Statement& s : guard.statements) {
      if (s.target == var::iteration) continue;
      const std::string value =
          s.kind == Kind::Load ? load(s)
          : s.kind == Kind::Scan
              ? fmt::format("marsc_fast.magnitude({}, {})", values_.text(s.a), values_.text(s.b))
              : values_.text(s.a);
      add(1, fmt::format("[[maybe_unused]] const auto {} = {};", values_.variable(s.target).text,
                         value));
    }
    require(guard.terminator.value);
  }

  void require(Value condition) {
    if (condition->op != Op::And) {
      return add(1, fmt::format("if ({}) return 0;", values_.text(~condition)));
    }
    for (Value part : condition->operands()) require(part);
  }

  void give_up_if(const std::string& condition) {
    add(2, fmt::format("if ({}) {}", condition, give_up));
  }

  void write_statement(const Statement& s) {
    const std::string a = values_.text(s.a);
    if (s.checked) give_up_if(fmt::format("!marsc_fast.is_plain({}, {})", a, s.size));
    if (s.checks_overflow()) {
      give_up_if(fmt::format("marsc_fast.{}_overflows({}, {})",
                             s.kind == Kind::CheckedAdd ? "sum" : "difference", a,
                             values_.text(s.b)));
    }
    if (s.kind == Kind::Guard) give_up_if(values_.text(~s.a));
    if (s.kind == Kind::GuardSpan) give_up_if(fmt::format("!is_ordinary({}, {})", a, s.length));
    if (s.kind == Kind::Store) {
      add(2, fmt::format("marsc_fast.store<{}>({}, {});", unit_type(s), wide_address(s),
                         values_.text(s.b)));
    }
    if (s.target == 0) return;
    const bool loads = s.kind == Kind::Load;
    add(2,
        (loads ? values_.assignment(s.target, load(s)) : values_.assignment(s.target, s.result())) +
            ";");
  }

  std::string jump(BlockId to) {
    if (!is_inside(to)) return std::string(give_up);
    if (to == loop_.fast.front()) return "continue;";
    labelled_.insert(to);
    return fmt::format("goto marsc_block_{};", to);
  }

  void write_block(BlockId id) {
    const Block& block = function_.blocks[id];
    if (labelled_.contains(id)) add(1, fmt::format("marsc_block_{}:", id));
    add(2, fmt::format("marsc_steps += {};", block.steps));
    for (const Statement& s : block.statements) {
      if (s.target != var::iteration) write_statement(s);
    }
    const std::vector<BlockId> ways = ways_from(id);
    if (ways.size() == 2) {
      add(2, fmt::format("if ({}) {}", values_.text(block.terminator.value), jump(ways.front())));
    }
    const BlockId next = id == loop_.fast.back() ? loop_.fast.front() : id + 1;
    if (ways.back() != next) add(2, jump(ways.back()));
  }

  const Function& function_;
  const VersionedLoop& loop_;
  ExpressionWriter values_;
  RegisterSet used_;
  RegisterSet written_;
  bool has_stored_ = false;
  bool gives_up_ = false;
  bool gives_up_after_store_ = false;
  bool is_irregular_ = false;  // it moves floats, or can leave the routine
  std::set<BlockId> labelled_;
  std::string text_;
};

}  // namespace

std::map<BlockId, FastLoop> write_fast_loops(const Translation& translation, Function function,
                                             Names& names) {
  std::map<BlockId, FastLoop> found;
  if (!translation.is_simplified) return found;
  PassStatistics statistics;
  for (const VersionedLoop& loop : version_loops(translation.module, function, statistics)) {
    FastLoopWriter writer(function, loop, names);
    if (writer.is_possible()) found[loop.guard] = std::move(writer).write(names.new_loop());
  }
  return found;
}

}  // namespace marsc::backend::cpp
