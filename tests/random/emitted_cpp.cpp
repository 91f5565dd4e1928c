// Builds a program's C++ as a user would, and runs the binary.
#include <fmt/core.h>

#include "backend/cpp/emit_cpp.h"
#include "tests/random/other_engines.h"
#include "tests/support/cpp_compiler.h"
#include "tests/support/scratch.h"

namespace marsc::test {

Judge emitted_cpp(const std::vector<std::string>& compiler) {
  return [compiler](const Sample& sample) -> std::string {
    const std::optional<isa::Program> program = sample.assemble();
    if (!program) return {};
    const Scratch scratch;
    const std::string source = scratch.write("sample.cpp", backend::emit_cpp(*program, true));
    const Finished built = compile_cpp(compiler, source, scratch.path("sample"));
    if (built.status != 0) return "does not compile: " + built.err;

    const Finished ran = run_process(
        {scratch.path("sample"), "--screen=none", "--timeout=10",
         "--keys=" + scratch.write("keys", sample_keys), "--trace=" + scratch.write("trace", ""),
         fmt::format("--max-steps={}", sample_steps)},
        {.input = std::string(sample_input), .folder = scratch.folder()});
    // The one limit of emitted C++, at which it stops and says so: see docs/cpp.md.
    if (ran.err.find("does not keep $at") != std::string::npos) return {};
    const Run reference = run_sample(*program);
    return joined({compare("the trace", reference.trace, scratch.read("trace")),
                   compare("the output", reference.output, ran.out)});
  };
}

}  // namespace marsc::test
