// Pushes and pops that do not match.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "runtime/explain/causes/causes.h"
#include "runtime/explain/words.h"

namespace marsc::runtime {
namespace {

using flow::State;
namespace reg = isa::reg;

std::string moved_words(int32_t amount) {
  return fmt::format("{} {}", bytes_words(amount), amount < 0 ? "lower" : "higher");
}

// Names the call before `state`, if that could have moved $sp by `amount` in all.
std::string blame_call(const Scene& scene, const State& state, int32_t amount) {
  const auto [call, moved] = state.unbalanced_call;
  if (call == nullptr || !flow::names_target(call->instruction)) return "";
  if ((moved < 0) != (amount < 0) || int64_t{amount} % moved != 0) return "";
  return fmt::format("{}, called on {}, returns with $sp {} than it found it.",
                     scene.routine_words(call->instruction.target()), scene.line_words(*call),
                     moved_words(moved));
}

// The states here, and at each different call that is open.
std::vector<State> open_states(const Scene& scene) {
  std::vector<State> states;
  if (scene.stack.path) states.push_back(scene.stack.path->state);
  std::set<const isa::Statement*> seen = {nullptr};
  for (const flow::OpenCall& open : scene.stack.calls) {
    if (!seen.insert(open.call).second) continue;
    const std::vector<flow::Path> paths = scene.graph.paths_to(*open.call, flow::Moment::Before);
    if (paths.size() == 1) states.push_back(paths.front().state);
  }
  return states;
}

std::string blame_loop(const Scene& scene, bool lowers) {
  for (const State& state : open_states(scene)) {
    const auto [head, amount] = state.uneven_paths;
    if (head == nullptr || !state.is_uneven_loop || (amount < 0) != lowers) continue;
    if (std::string blame = blame_call(scene, state, amount); !blame.empty()) return blame;
    return fmt::format("The loop at {} comes round with $sp {} than before.",
                       scene.line_words(*head), moved_words(amount));
  }
  return "";
}

std::string blame_recursion(const Scene& scene) {
  constexpr uint32_t deep = 64;
  std::map<uint32_t, uint32_t> depths;
  for (const flow::OpenCall& open : scene.stack.calls) {
    depths[open.routine->entry->address] += open.count;
  }
  const auto deepest =
      std::ranges::max_element(depths, {}, [](const auto& each) { return each.second; });
  if (deepest == depths.end() || deepest->second < deep) return "";
  return fmt::format(
      "{} has been called {} times without returning. Either its recursion never ends, or it needs "
      "more stack than there is.",
      scene.routine_words(deepest->first), deepest->second);
}

std::string blame_wrong_word(const Scene& scene, const State& state, const isa::Statement& load) {
  const flow::Value address = state.address_of(load.instruction);
  const flow::SavedWord* link = state.word_holding(flow::return_address);
  const std::string loaded = "$ra was loaded on " + scene.line_words(load);
  if (link != nullptr && link->address == address) {
    return fmt::format("{} from the word in which {} saved it, but that word has been overwritten.",
                       loaded, scene.line_words(*link->store));
  }
  if (link != nullptr && link->address.base == address.base) {
    const auto amount = static_cast<int32_t>(address.offset - link->address.offset);
    const std::string blame = blame_call(scene, state, amount);
    return fmt::format("{} from the wrong place, {} {} where {} saved it.{}", loaded,
                       bytes_words(amount), amount < 0 ? "below" : "above",
                       scene.line_words(*link->store), blame.empty() ? "" : " " + blame);
  }
  if (const flow::SavedWord* word = state.word_at(address)) {
    return fmt::format("{} from the word in which {} stored something else.", loaded,
                       scene.line_words(*word->store));
  }
  if (link == nullptr && address.base == reg::sp) {
    return loaded + ", but not every path to that line saves it on the stack.";
  }
  return "";
}

}  // namespace

std::string advice_on_stack_overflow(const Scene& scene) {
  const std::string recursion = blame_recursion(scene);
  return recursion.empty() ? blame_loop(scene, true) : recursion;
}

std::string advice_on_stack_underflow(const Scene& scene) {
  if (std::string advice = advice_on_endless_return(scene); !advice.empty()) return advice;
  if (std::string advice = blame_loop(scene, false); !advice.empty()) return advice;
  return "More has been added to $sp than was subtracted from it.";
}

std::string advice_on_reloaded_link(const Scene& scene, const isa::Statement& load) {
  if (!scene.stack.path) return "";
  const std::vector<flow::Path> paths = scene.graph.paths_to(load, flow::Moment::Before);
  const auto path = std::ranges::find(paths, scene.stack.path->routine, &flow::Path::routine);
  if (path == paths.end()) return "";
  const State& state = path->state;
  if (state.address_of(load.instruction).is_known()) return blame_wrong_word(scene, state, load);

  const auto [meeting, amount] = state.uneven_paths;
  if (meeting == nullptr || load.instruction.s != reg::sp) return "";
  return fmt::format(
      "$ra was loaded from the stack on {}, but where $sp points by then depends on the path "
      "taken: two paths reach {} with $sp {} apart.",
      scene.line_words(load), scene.line_words(*meeting), bytes_words(amount));
}

}  // namespace marsc::runtime
