#include "tests/random/campaign.h"

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <memory>
#include <system_error>

namespace marsc::test {
namespace {

constexpr int quick_trials = 2;
constexpr int shrinking_trials = 12;
constexpr time_t longest_cpu_seconds = 5;

// A value that outlives the child process which writes it.
template <typename T>
std::shared_ptr<T> shared_with_children(const T& value) {
  void* page = mmap(nullptr, sizeof(T), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (page == MAP_FAILED) throw std::system_error(errno, std::generic_category(), "mmap");
  return {new (page) T(value), [](T* pointer) { munmap(pointer, sizeof(T)); }};
}

void restart_watchdog() {
  const itimerval timer{.it_interval = {},
                        .it_value = {.tv_sec = longest_cpu_seconds, .tv_usec = 0}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

// Miscompiled code may do anything, so it runs in a process of its own.
std::string in_child(const std::function<std::string()>& work) {
  const auto message = shared_with_children(std::array<char, 4096>());
  const pid_t child = fork();
  if (child < 0) throw std::system_error(errno, std::generic_category(), "fork");
  if (child == 0) {
    for (const int signal : {SIGSEGV, SIGILL, SIGFPE, SIGABRT}) std::signal(signal, SIG_DFL);
    restart_watchdog();
    try {
      work().copy(message->data(), message->size() - 1);
    } catch (const std::exception& error) {
      std::strncpy(message->data(), error.what(), message->size() - 1);
    }
    _exit(0);
  }
  int status = 0;
  waitpid(child, &status, 0);
  if (WIFSIGNALED(status))
    return WTERMSIG(status) == SIGPROF ? "hangs" : strsignal(WTERMSIG(status));
  return status == 0 ? message->data() : "ends the process";
}

const Level& level_for(uint64_t seed) {
  std::vector<const Level*> weighted;
  for (const Level& level : all_levels()) weighted.insert(weighted.end(), level.weight, &level);
  return *weighted[seed % weighted.size()];
}

void count(const Comparison& comparison, Tally& tally) {
  ++tally.programs;
  tally.faults += comparison.ending == runtime::Ending::Fault ? 1 : 0;
  tally.step_limits += comparison.ending == runtime::Ending::StepLimit ? 1 : 0;
  tally.steps += comparison.steps;
  tally.compiled_steps += comparison.compiled_steps;
  for (size_t index = 0; index < optimisations.size(); ++index) {
    tally.programs_optimised[index] += comparison.passes.*optimisations[index].count != 0 ? 1 : 0;
  }
}

}  // namespace

std::string to_string(const Tally& tally) {
  std::string text = fmt::format(
      "{} programs agreed, over {} steps; {} ended in a fault and {} at the step limit\n",
      tally.programs, tally.steps, tally.faults, tally.step_limits);
  if (tally.compiled_steps == 0) return text;
  text += fmt::format("{:>10} steps ran as compiled code\n", tally.compiled_steps);
  for (size_t index = 0; index < optimisations.size(); ++index) {
    text += fmt::format("{:>10} programs had {}\n", tally.programs_optimised[index],
                        optimisations[index].name);
  }
  return text;
}

std::string to_string(const Failure& failure) {
  return fmt::format("seed {}: {}\n{}", failure.seed, failure.difference, failure.sample.text());
}

std::optional<Failure> compare_with_native(uint64_t first, uint64_t end, Tally& tally) {
  const auto progress = shared_with_children(std::pair(first, tally));
  const std::string difference = in_child([&] {
    for (uint64_t& seed = progress->first; seed < end; ++seed) {
      restart_watchdog();
      const isa::Program program = generate_sample(seed).assemble().value();
      const Comparison comparison = compare_at(level_for(seed), program, quick_trials);
      if (!comparison.difference.empty()) return comparison.difference;
      count(comparison, progress->second);
    }
    return std::string();
  });
  tally = progress->second;
  if (difference.empty()) return std::nullopt;

  const uint64_t seed = progress->first;
  const Level& level = level_for(seed);
  Failure failure = shrink({seed, difference, generate_sample(seed)}, [&](const Sample& sample) {
    const std::optional<isa::Program> program = sample.assemble();
    if (!program) return std::string();
    return in_child([&] { return compare_at(level, *program, shrinking_trials).difference; });
  });
  failure.difference = fmt::format("at level {}, {}", level.name, failure.difference);
  return failure;
}

std::optional<Failure> compare_with(const Judge& judge, Dialect dialect, uint64_t first,
                                    uint64_t end, Tally& tally) {
  for (uint64_t seed = first; seed < end; ++seed) {
    const Sample sample = generate_sample(seed, dialect);
    const std::string difference = judge(sample);
    if (!difference.empty()) return shrink({seed, difference, sample}, judge);
    const runtime::Outcome outcome = run_sample(sample.assemble().value()).outcome;
    count({.difference = {}, .ending = outcome.ending, .steps = outcome.steps}, tally);
  }
  return std::nullopt;
}

Failure shrink(Failure failure, const Judge& judge) {
  std::vector<std::string>& lines = failure.sample.lines;
  for (size_t length = lines.size() / 4 + 1; length > 0;) {
    const size_t before = lines.size();

    for (size_t end = lines.size(); end >= length;) {
      Sample smaller = failure.sample;
      smaller.lines.erase(smaller.lines.begin() + (end - length), smaller.lines.begin() + end);
      std::string difference = judge(smaller);
      end -= difference.empty() ? (length + 1) / 2 : length;
      if (!difference.empty()) failure = {failure.seed, std::move(difference), std::move(smaller)};
    }
    if (length > 1 || lines.size() == before) length /= 2;
  }
  return failure;
}

}  // namespace marsc::test
