#include "driver/compare/transcript.h"

#include <algorithm>

#include "driver/compare/wording.h"
#include "isa/registers.h"
#include "runtime/hosts/process/run.h"

namespace marsc::driver {
namespace {

std::vector<uint32_t> list_registers(const abi::Registers& registers) {
  std::vector<uint32_t> list(registers.general.begin(), registers.general.end());
  list.insert(list.end(), registers.floating.begin(), registers.floating.end());
  list.insert(list.end(), {registers.hi, registers.lo});
  list.insert(list.end(), registers.flags.begin(), registers.flags.end());
  list.insert(list.end(), registers.cop0.begin(), registers.cop0.end());
  return list;
}

std::vector<MemoryWord> list_memory(const runtime::Memory& memory) {
  std::vector<MemoryWord> list;
  for (const isa::AddressRange segment : data_segments(memory.layout())) {
    uint32_t address = segment.first;
    for (const uint32_t value : memory.words(segment)) {
      if (value != 0) list.push_back({address, value});
      address += 4;
    }
  }
  return list;
}

std::string describe_end(const isa::Program& program, const runtime::Outcome& outcome) {
  switch (outcome.ending) {
    case runtime::Ending::Exit:
      return fmt::format("the program's exit with status {}", outcome.exit_value);
    case runtime::Ending::Fault:
      return "a run-time error: " + runtime::explain_ending(program, outcome)->cause;
    default:
      return fmt::format("the limit (--max-{})",
                         outcome.ending == runtime::Ending::FrameLimit  ? "frames"
                         : outcome.ending == runtime::Ending::StepLimit ? "steps"
                                                                        : "output");
  }
}

}  // namespace

uint32_t Transcript::word_at(uint32_t address) const {
  const auto found = std::ranges::lower_bound(memory, address, {}, &MemoryWord::address);
  return found != memory.end() && found->address == address ? found->value : 0;
}

std::string register_name(size_t index) {
  constexpr size_t first_floating = 32, hi = 64, lo = 65, first_flag = 66, first_cop0 = 74;
  if (index < first_floating) return fmt::format("${}", isa::register_names[index]);
  if (index < hi) return fmt::format("$f{}", index - first_floating);
  if (index <= lo) return index == hi ? "hi" : "lo";
  if (index < first_cop0) return fmt::format("condition flag {}", index - first_flag);
  return fmt::format("${} of coprocessor 0", index - first_cop0);
}

std::vector<isa::AddressRange> data_segments(const isa::MemoryLayout& layout) {
  if (layout.stack.first == layout.data.first) {
    return {layout.data, layout.kernel_data, layout.devices};
  }
  return {layout.data, layout.stack, layout.kernel_data, layout.devices};
}

runtime::Outcome run_once(const isa::Program& program, const runtime::RunOptions& options,
                          const abi::CompiledCode* code) {
  if (code == nullptr) return runtime::run(program, options);
  runtime::ReadyCode ready(*code);
  return runtime::run(program, options, &ready);
}

Transcript transcribe(const isa::Program& program, runtime::RunOptions options,
                      const abi::CompiledCode* code) {
  Transcript transcript;
  std::string& errors = transcript.errors.emplace();
  options.streams.output = [&](std::string_view text) { transcript.output += text; };
  options.streams.errors = [&](std::string_view text) { errors += text; };
  options.on_frame = [&](const runtime::Frame& frame) {
    transcript.frames.push_back({frame.steps, frame.crc});
  };
  const runtime::Outcome& outcome = transcript.outcome.emplace(run_once(program, options, code));

  const std::string last_line = runtime::trace_line(outcome);
  transcript.ending = last_line.substr(0, last_line.rfind(' ', last_line.rfind(' ') - 1));
  transcript.files = outcome.files;
  transcript.steps = outcome.steps;
  transcript.pc = outcome.machine->pc;
  transcript.memory = list_memory(outcome.machine->memory);
  if (outcome.registers_exact) transcript.registers = list_registers(outcome.machine->registers());
  return transcript;
}

std::string describe_run(const isa::Program& program, const runtime::Outcome& outcome) {
  return fmt::format("{}{}, up to {}",
                     outcome.frames == 0 ? "" : counted(outcome.frames, "frame") + " and ",
                     counted(outcome.steps, "step"), describe_end(program, outcome));
}

}  // namespace marsc::driver
