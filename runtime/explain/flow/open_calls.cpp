#include "runtime/explain/flow/open_calls.h"

#include <algorithm>
#include <map>

namespace marsc::runtime::flow {
namespace {

using isa::Statement;
namespace reg = isa::reg;
using Word = std::optional<uint32_t>;

// Only these registers are exact on every engine.
struct Frame {
  Word sp;
  Word fp;
  Word ra;
};

// A Frame as one Path would have it.
class Reading {
 public:
  Reading(const Machine& machine, const Frame& frame, const Path& path)
      : machine_(machine), frame_(frame), path_(path) {
    for (const auto& [r, word] : {std::pair(reg::fp, frame.fp), std::pair(reg::sp, frame.sp)}) {
      const Value value = path.state.registers[r];
      if (word && value.base == reg::sp) entry_sp_ = *word - value.offset;
    }
  }

  Frame at_entry() const { return {entry_sp_, entry_value(reg::fp), entry_value(reg::ra)}; }

  bool is_contradicted() const {
    const Value ra = path_.state.registers[reg::ra];
    if (frame_.ra && ra.is_constant() && ra.offset != *frame_.ra) return true;
    if (path_.routine->kind != Routine::Kind::Start) return false;
    return (frame_.ra && ra == return_address && *frame_.ra != 0) ||
           (entry_sp_ && !may_be_first_sp(*entry_sp_));
  }

 private:
  Word read(uint32_t address) const {
    return address % 4 == 0 ? machine_.word_at(address) : std::nullopt;
  }

  // Program arguments lower $sp, and leave argc there and then pointers to the strings above.
  bool may_be_first_sp(uint32_t sp) const {
    const isa::MemoryLayout& layout = machine_.layout();
    const uint32_t first_argument = read(sp + 4).value_or(0);
    return sp == layout.stack_pointer || (first_argument > std::max(sp, layout.stack_pointer) &&
                                          first_argument <= layout.stack_base);
  }

  Word entry_value(uint8_t r) const {
    const Value wanted = {r};
    if (path_.state.registers[reg::ra] == wanted) return frame_.ra;
    if (path_.state.registers[reg::fp] == wanted) return frame_.fp;
    const SavedWord* word = path_.state.word_holding(wanted);
    if (word == nullptr) return std::nullopt;
    if (word->address.is_constant()) return read(word->address.offset);
    if (word->address.base != reg::sp || !entry_sp_) return std::nullopt;
    return read(*entry_sp_ + word->address.offset);
  }

  const Machine& machine_;
  const Frame& frame_;
  const Path& path_;
  Word entry_sp_;
};

struct Caller {
  const Path* path;
  const Statement* call;
  Frame frame;
};

const Statement* call_of(const Graph& graph, const Routine& routine, uint32_t link) {
  const Statement* call = graph.call_returning_to(link);
  if (call == nullptr) return nullptr;
  const bool fits = names_target(call->instruction)
                        ? call->instruction.target() == routine.entry->address
                        : routine.is_called_indirectly;
  return fits ? call : nullptr;
}

std::optional<Caller> find_caller(const Graph& graph, const Machine& machine, const Frame& frame,
                                  const std::vector<Path>& paths) {
  // A return address that fits no call counts against a routine, but it may have been overwritten.
  std::optional<Caller> likely, unlikely;
  size_t likely_count = 0, count = 0;
  for (const Path& path : paths) {
    const Reading reading(machine, frame, path);
    if (reading.is_contradicted()) continue;
    const Frame entry = reading.at_entry();
    const bool has_link = path.routine->kind == Routine::Kind::Called && entry.ra;
    const Statement* call = has_link ? call_of(graph, *path.routine, *entry.ra) : nullptr;
    const bool is_likely = !has_link || call != nullptr;
    (is_likely ? likely : unlikely) = Caller{&path, call, entry};
    likely_count += is_likely ? 1 : 0;
    ++count;
  }
  if (count == 1) return likely ? likely : unlikely;
  if (likely_count != 1) return std::nullopt;
  const bool is_confirmed =
      likely->call != nullptr || likely->path->routine->kind == Routine::Kind::Start;
  return is_confirmed ? likely : std::nullopt;
}

void add_call(Stack& stack, const Routine& routine, const Statement* call) {
  if (!stack.calls.empty() && stack.calls.back().call == call &&
      stack.calls.back().routine == &routine) {
    ++stack.calls.back().count;
  } else {
    stack.calls.push_back({&routine, call});
  }
}

}  // namespace

Stack unwind(const Graph& graph, const Machine& machine, const Statement& place, Moment moment) {
  const auto& registers = machine.registers().general;
  Frame frame = {registers[reg::sp], registers[reg::fp], registers[reg::ra]};
  const std::vector<Path> innermost = graph.paths_to(place, moment);
  const std::vector<Path>* paths = &innermost;
  std::map<const Statement*, std::vector<Path>> paths_to_calls;
  // Recursion is believed only while it climbs the stack.
  std::map<const Statement*, Word> sp_at_calls;

  Stack stack;
  while (std::optional<Caller> caller = find_caller(graph, machine, frame, *paths)) {
    const Routine& routine = *caller->path->routine;
    if (paths == &innermost) stack.path = *caller->path;
    stack.is_whole = routine.kind == Routine::Kind::Start;
    if (routine.kind != Routine::Kind::Called) break;

    const bool has_one_call = routine.calls.size() == 1 && !routine.is_called_indirectly;
    const Statement* call = has_one_call ? routine.calls.front() : caller->call;
    frame = {caller->frame.sp, caller->frame.fp, std::nullopt};
    const auto [earlier, is_first] = sp_at_calls.try_emplace(call, frame.sp);
    if (!is_first && !(earlier->second && frame.sp > earlier->second)) break;
    earlier->second = frame.sp;
    add_call(stack, routine, call);
    if (call == nullptr) break;

    const auto [known, is_new] = paths_to_calls.try_emplace(call);
    if (is_new) known->second = graph.paths_to(*call, Moment::After);
    paths = &known->second;
  }
  return stack;
}

}  // namespace marsc::runtime::flow
