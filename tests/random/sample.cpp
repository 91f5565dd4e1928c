#include "tests/random/sample.h"

#include <fmt/core.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <ranges>
#include <system_error>

#include "frontend/assemble.h"
#include "isa/registers.h"
#include "tests/support/memory_files.h"

namespace marsc::test {
namespace {

constexpr std::string_view delayed_option = "--delayed-branching";

std::string register_difference(const abi::Registers& expected, const abi::Registers& actual) {
  using Words = std::array<uint32_t, sizeof(abi::Registers) / 4>;
  const auto wanted = std::bit_cast<Words>(expected);
  const auto got = std::bit_cast<Words>(actual);
  const size_t at = std::ranges::mismatch(wanted, got).in1 - wanted.begin();
  if (at == wanted.size()) return {};
  const std::string name = at < isa::register_names.size()
                               ? fmt::format("${}", isa::register_names[at])
                               : fmt::format("word {} of the registers", at);
  return fmt::format("{} should be {:#x} but is {:#x}", name, wanted[at], got[at]);
}

// Which of a segment's pages the process has touched. They need not line up with the host's.
std::vector<bool> touched_pages(const runtime::Memory& memory, isa::AddressRange segment) {
  const size_t host_page = getpagesize();
  const size_t skew = reinterpret_cast<uintptr_t>(memory.at(segment.first)) % host_page;
  const size_t size = memory.words(segment).size_bytes();
  std::vector<unsigned char> resident((skew + size + host_page - 1) / host_page, 1);
#ifndef __wasm__  // whose memory is all there from the start
  if (mincore(memory.at(segment.first) - skew, skew + size, resident.data()) != 0) {
    throw std::system_error(errno, std::generic_category(), "mincore");
  }
#endif
  std::vector<bool> touched;
  for (size_t first = 0; first < size; first += runtime::page_size) {
    const size_t last = std::min(first + runtime::page_size, size) - 1;
    const int either = resident[(skew + first) / host_page] | resident[(skew + last) / host_page];
    touched.push_back((either & 1) != 0);
  }
  return touched;
}

// Reading all 12 MiB would take far longer than the run, so this skips the pages that neither
// machine has touched.
std::string memory_difference(const runtime::Memory& expected, const runtime::Memory& actual,
                              isa::AddressRange segment) {
  const std::vector<bool> ours = touched_pages(expected, segment);
  const std::vector<bool> theirs = touched_pages(actual, segment);
  const std::span<const uint32_t> wanted = expected.words(segment);
  const std::span<const uint32_t> got = actual.words(segment);
  constexpr size_t page_words = runtime::page_size / 4;
  for (size_t page = 0; page < ours.size(); ++page) {
    if (!ours[page] && !theirs[page]) continue;
    const auto words = wanted.subspan(page * page_words);
    const auto part = words.first(std::min(page_words, words.size()));
    if (std::memcmp(part.data(), &got[page * page_words], part.size_bytes()) == 0) continue;
    const size_t at = std::ranges::mismatch(wanted, got).in1 - wanted.begin();
    return fmt::format("the word at {:#x} should be {:#x} but is {:#x}", segment.first + 4 * at,
                       wanted[at], got[at]);
  }
  return {};
}

// Those of `other`, with the reference's in place of any that it does not promise to have.
abi::Registers promised_registers(const Run& reference, const Run& other) {
  const abi::Registers& actual = other.outcome.machine->registers();
  if (other.outcome.registers_exact) return actual;
  abi::Registers promised = reference.outcome.machine->registers();
  for (size_t number = 0; number < 32; ++number) {
    if (other.shown[number]) promised.general[number] = actual.general[number];
    if (other.shown[32 + number]) promised.floating[number] = actual.floating[number];
  }
  return promised;
}

}  // namespace

Sample Sample::parse(std::string_view text) {
  const std::string_view options = text.substr(0, text.find('\n'));
  Sample sample;
  sample.settings.delayed_branching = options.find(delayed_option) != std::string_view::npos;
  for (size_t layout = 0; layout < isa::memory_layouts.size(); ++layout) {
    if (options.find(isa::memory_layouts[layout].name) == std::string_view::npos) continue;
    sample.settings.layout = static_cast<isa::Layout>(layout);
  }
  for (const auto line : std::views::split(text, '\n') | std::views::drop(1)) {
    sample.lines.emplace_back(line.begin(), line.end());
  }
  return sample;
}

std::string Sample::text() const {
  std::string text = fmt::format("# --memory {}", isa::memory_layout(settings.layout).name);
  if (settings.delayed_branching) text.append(" ").append(delayed_option);
  for (const std::string& line : lines) text.append("\n").append(line);
  return text + '\n';
}

std::optional<isa::Program> Sample::assemble() const {
  const frontend::Options options{
      .settings = settings, .strict = true, .display = sample_display(settings)};
  return frontend::assemble(MemoryFiles(text()), {"main.asm"}, options).program;
}

isa::Display sample_display(const isa::Settings& settings) {
  isa::Display display;
  display.base = isa::memory_layout(settings.layout).data_base;
  return display;
}

#ifndef __wasm__  // tests/wasm has its own, which needs no process
Run run_sample(const isa::Program& program, uint64_t max_steps, runtime::CodeSource* code) {
  Run run;
  runtime::RunOptions options{.screen = runtime::ScreenKind::None,
                              .keys = runtime::parse_key_script(sample_keys, "keys"),
                              .max_steps = max_steps,
                              .private_files = true};
  options.streams.input = [left = sample_input](std::span<char> buffer) mutable {
    const size_t count = left.copy(buffer.data(), buffer.size());
    left.remove_prefix(count);
    return count;
  };
  options.streams.output = [&](std::string_view text) { run.output += text; };
  options.streams.errors = [](std::string_view /*text*/) {};
  options.on_frame = [&](const runtime::Frame& frame) {
    run.trace += fmt::format("frame {} {} {:08x}\n", frame.number, frame.steps, frame.crc);
  };
  run.outcome = runtime::run(program, options, code);
  run.trace += trace_line(run.outcome) + '\n';
  const runtime::Ending ending = run.outcome.ending;
  if (ending == runtime::Ending::Fault || ending == runtime::Ending::StepLimit) {
    run.shown = isa::registers_shown(program, run.outcome.machine->pc);
  }
  return run;
}
#endif

std::string compare(std::string_view what, std::string_view expected, std::string_view actual) {
  if (expected == actual) return {};
  const size_t at = std::ranges::mismatch(expected, actual).in1 - expected.begin();
  const size_t from = at - std::min<size_t>(at, 40);
  return fmt::format("{} should be {:?} but is {:?}", what, expected.substr(from, 80),
                     actual.substr(from, 80));
}

std::string joined(std::initializer_list<std::string> differences) {
  std::string all;
  for (const std::string& difference : differences) {
    if (!difference.empty()) all += (all.empty() ? "" : "; ") + difference;
  }
  return all;
}

std::string describe_difference(const Run& reference, const Run& other) {
  const runtime::Machine& expected = *reference.outcome.machine;
  const runtime::Machine& actual = *other.outcome.machine;
  const auto fault_of = [](const Run& run) {
    return fmt::format("{:#x}", run.outcome.fault.address);
  };
  std::string found =
      joined({compare("the trace", reference.trace, other.trace),
              compare("the output", reference.output, other.output),
              compare("the bad address", fault_of(reference), fault_of(other)),
              register_difference(expected.registers(), promised_registers(reference, other))});
  for (const isa::AddressRange segment : expected.memory.segments()) {
    found = joined({found, memory_difference(expected.memory, actual.memory, segment)});
  }
  return found;
}

}  // namespace marsc::test
