#include "runtime/explain/flow/origins.h"

#include <algorithm>
#include <set>

#include "isa/register_use.h"

namespace marsc::runtime::flow {
namespace {

using isa::Op;
using isa::Statement;

constexpr size_t most_writers = 32;

template <typename T>
void add_once(std::vector<T>& list, const T& item) {
  if (std::ranges::find(list, item) == list.end()) list.push_back(item);
}

// Goes backward through the blocks, and out of a routine to its calls.
class WriterSearch {
 public:
  WriterSearch(const Graph& graph, const Stack& stack, uint8_t r)
      : graph_(graph), stack_(stack), register_(r) {}

  std::vector<Writer> from(const Statement& statement) {
    search_block(graph_.block_of(statement), &statement);
    while (!pending_.empty() && is_complete_) {
      const size_t index = pending_.back();
      pending_.pop_back();
      search_block(index, graph_.blocks()[index].end);
    }
    return is_complete_ && !graph_.routines().empty() ? writers_ : std::vector<Writer>();
  }

 private:
  void search_block(size_t index, const Statement* end) {
    const Block& block = graph_.blocks()[index];
    for (const Statement* statement = end; statement != block.first;) {
      if (is_written_by(*--statement)) return found(Writer::Kind::Statement, statement);
    }
    for (const size_t earlier : block.after) visit(earlier);
    for (const size_t earlier : block.after_call) {
      const Statement* call = graph_.blocks()[earlier].jump;
      is_kept_by(*call) ? visit(earlier) : found(Writer::Kind::Call, call);
    }
    const uint32_t address = block.first->address;
    if (address == graph_.program().entry && may_be_at_start()) found(Writer::Kind::Start, nullptr);
    if (address == graph_.program().layout().exception_handler) is_complete_ = false;
    if (const Routine* routine = graph_.routine_at(address)) leave(*routine);
  }

  bool is_written_by(const Statement& statement) const {
    if (statement.instruction.op != Op::Syscall) return writes(statement.instruction)[register_];
    return std::ranges::any_of(graph_.paths_to(statement, Moment::Before), [&](const Path& path) {
      return (path.state.written_by_syscall() >> register_ & 1) != 0;
    });
  }

  bool is_kept_by(const Statement& call) const {
    const Routine* callee =
        names_target(call.instruction) ? graph_.routine_at(call.instruction.target()) : nullptr;
    return callee != nullptr && callee->on_return &&
           callee->on_return->registers[register_] == Value{register_};
  }

  // The first instruction may begin a routine too, and if a call of that is open we came by it.
  bool may_be_at_start() const {
    return std::ranges::none_of(stack_.calls, [&](const OpenCall& open) {
      return open.routine->entry->address == graph_.program().entry;
    });
  }

  void leave(const Routine& routine) {
    // If the routine has one call open, the others are beside the point.
    const auto is_of_routine = [&](const OpenCall& open) { return open.routine == &routine; };
    const auto open = std::ranges::find_if(stack_.calls, is_of_routine);
    if (std::ranges::count_if(stack_.calls, is_of_routine) == 1 && open->call != nullptr &&
        stack_.is_whole) {
      return visit(graph_.block_of(*open->call));
    }
    if (routine.is_called_indirectly) is_complete_ = false;
    for (const Statement* call : routine.calls) visit(graph_.block_of(*call));
  }

  void visit(size_t block) {
    if (visited_.insert(block).second) pending_.push_back(block);
  }

  void found(Writer::Kind kind, const Statement* statement) {
    add_once(writers_, {kind, statement, register_});
    if (writers_.size() > most_writers) is_complete_ = false;
  }

  const Graph& graph_;
  const Stack& stack_;
  uint8_t register_;
  std::vector<size_t> pending_;
  std::set<size_t> visited_;
  std::vector<Writer> writers_;
  bool is_complete_ = true;
};

// The registers from which a line makes its result by moving or adding; none for any other line.
std::vector<uint8_t> terms_of(const Writer& writer) {
  if (writer.kind != Writer::Kind::Statement) return {};
  const isa::Instruction& i = writer.statement->instruction;
  if (isa::form_of(i.op).has(isa::Operand::Base)) return {};
  const Value result = line_after(*writer.statement).registers[writer.written];
  if (result.is_constant()) return {};
  if (result.is_known()) return {result.base};
  const bool adds = i.op == Op::Add || i.op == Op::Addu;
  return adds && writer.statement->part == 0 ? std::vector{i.s, i.t} : std::vector<uint8_t>();
}

}  // namespace

std::vector<Writer> last_writers(const Graph& graph, const Stack& stack, const Statement& statement,
                                 uint8_t r) {
  return WriterSearch(graph, stack, r).from(start_of_line(statement));
}

Origins origins_of(const Graph& graph, const Stack& stack, const Statement& statement, uint8_t r) {
  Origins origins;
  std::vector<Writer> writers = last_writers(graph, stack, statement, r);
  for (size_t next = 0; next < writers.size(); ++next) {
    if (writers.size() > most_writers) return {};
    const Writer writer = writers[next];
    const std::vector<uint8_t> terms = terms_of(writer);
    if (terms.empty()) origins.sources.push_back(writer);
    origins.is_sum |= terms.size() == 2;
    if (terms == std::vector{writer.written}) {
      const Value result = line_after(*writer.statement).registers[writer.written];
      origins.steps.push_back({writer.statement, static_cast<int32_t>(result.offset)});
    }
    for (const uint8_t term : terms) {
      const std::vector<Writer> earlier = last_writers(graph, stack, *writer.statement, term);
      if (earlier.empty()) return {};
      for (const Writer& each : earlier) add_once(writers, each);
    }
  }
  return origins;
}

const Statement& start_of_line(const Statement& statement) {
  return *(&statement - statement.part);
}

State line_before(const Statement& statement) {
  State state;
  for (const Statement& part : std::span(&start_of_line(statement), &statement)) state.run(part);
  return state;
}

State line_after(const Statement& statement) {
  State state = line_before(statement);
  state.run(statement);
  return state;
}

}  // namespace marsc::runtime::flow
