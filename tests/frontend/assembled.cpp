// Helpers for the front end's tests.
#include "tests/frontend/assembled.h"

#include <algorithm>
#include <stdexcept>

#include "frontend/diagnostics/render.h"

namespace marsc::test {
namespace {

const isa::Program& program_of(const Assembled& assembled) {
  if (!assembled.program) throw std::runtime_error("it did not assemble:\n" + assembled.messages);
  return *assembled.program;
}

}  // namespace

bool Assembled::has(frontend::Problem problem) const {
  return std::ranges::count(diagnostics, problem, &frontend::Diagnostic::problem) != 0;
}

std::vector<std::string> Assembled::code() const {
  std::vector<std::string> lines;
  for (const isa::Statement& statement : program_of(*this).text) {
    lines.push_back(isa::disassemble(statement.instruction));
  }
  return lines;
}

std::string Assembled::data() const {
  std::string bytes;
  for (const isa::DataChunk& chunk : program_of(*this).data) {
    bytes.append(chunk.bytes.begin(), chunk.bytes.end());
  }
  return bytes;
}

const isa::Symbol& Assembled::symbol(std::string_view name) const {
  const std::vector<isa::Symbol>& symbols = program_of(*this).symbols;
  return symbols.at(std::ranges::find(symbols, name, &isa::Symbol::name) - symbols.begin());
}

Assembled assemble_files(const frontend::Files& files, const std::vector<std::string>& sources,
                         const frontend::Options& options) {
  Assembled assembled{frontend::assemble(files, sources, options), {}};
  assembled.messages = options.strict ? frontend::render_as_mars(assembled.diagnostics)
                                      : frontend::render(assembled.diagnostics);
  return assembled;
}

Assembled assemble_text(std::string_view text, const frontend::Options& options) {
  return assemble_files(MemoryFiles(text), {"main.asm"}, options);
}

std::string repeated(std::string_view text, size_t count) {
  std::string all;
  for (size_t i = 0; i < count; ++i) all += text;
  return all;
}

}  // namespace marsc::test
