#include "tests/runtime/guest.h"

#include <doctest/doctest.h>

#include "frontend/assemble.h"
#include "tests/support/memory_files.h"

namespace marsc::test {
namespace {

constexpr std::string_view macros = R"(
.macro sys %number
  li $v0, %number
  syscall
.end_macro
.macro print %register
  move $a0, %register
  sys 1
  li $a0, ' '
  sys 11
.end_macro
.macro nap %ms
  li $a0, %ms
  sys 32
.end_macro
)";

}  // namespace

isa::Program program_of(std::string_view source, isa::Settings settings) {
  MemoryFiles files(".include \"macros.inc\"\n" + std::string(source));
  files.write("macros.inc", macros);
  frontend::Assembly assembly = frontend::assemble(files, {"main.asm"}, {.settings = settings});
  if (!assembly.program) FAIL(assembly.diagnostics.front().message);
  return std::move(*assembly.program);
}

Ran Guest::run(runtime::CodeSource* code) const {
  Ran ran;
  std::string_view unread = input;
  runtime::RunOptions chosen = options;
  if (!chosen.clock) chosen.clock = runtime::ClockKind::Virtual;
  if (chosen.max_steps == runtime::unlimited && !chosen.count_fetches)
    chosen.max_steps = 50'000'000;
  chosen.streams = {.input =
                        [&](std::span<char> buffer) {
                          const size_t size = unread.copy(buffer.data(), buffer.size());
                          unread.remove_prefix(size);
                          return size;
                        },
                    .output = [&](std::string_view text) { ran.out += text; },
                    .errors = [&](std::string_view text) { ran.err += text; }};
  const isa::Program program = program_of(source, settings);
  static_cast<runtime::Outcome&>(ran) = runtime::run(program, chosen, code);
  ran.message = runtime::describe_ending(program, ran);
  return ran;
}

}  // namespace marsc::test
