// The back end of the Node command. It is quick, so the auto engine stops the program to compile.
#include "driver/compiler.h"

#include <optional>
#include <stdexcept>

#include "backend/wasm/emit_wasm.h"
#include "runtime/os/node/host.h"
#include "runtime/wasm/wasm_code.h"

namespace marsc::driver {
namespace {

Compiled load(const std::string& module) {
  const auto loaded = std::make_shared<runtime::WasmCode>(module);
  return {loaded, &loaded->code()};
}

backend::PassOptions passes_for(const CompileOptions& options) {
  return {.simplify = options.optimize,
          .restructure = options.optimize,
          .tripwires = options.tripwires};
}

class LateCompiler final : public runtime::CodeSource {
 public:
  LateCompiler(const isa::Program& program, const CompileOptions& options)
      : program_(program), options_(options) {}

  Offer offer(uint64_t steps) override {
    // Interpreting this many steps takes about half as long as compiling.
    const uint64_t warm_up = 2'000'000 + 2'000 * uint64_t{program_.text.size()};
    if (steps < warm_up) return {.ask_again_at = warm_up};
    if (!code_) code_ = compile(program_, options_);
    return {.code = code_.get()};
  }

 private:
  const isa::Program& program_;
  CompileOptions options_;
  Compiled code_;
};

[[noreturn]] void lack_llvm(const std::string& what) {
  throw std::runtime_error(what + " needs the native marsc, for Linux; under Node, --emit html " +
                           "makes a page and --emit cpp makes C++");
}

}  // namespace

const std::string_view usual_format = "html";

Compiled compile(const isa::Program& program, const CompileOptions& options) {
  return load(backend::emit_wasm(program, options.precise, passes_for(options)));
}

std::unique_ptr<runtime::CodeSource> compile_when_it_pays(const isa::Program& program,
                                                          const CompileOptions& options) {
  return std::make_unique<LateCompiler>(program, options);
}

std::string make_binary(const isa::Program& /*program*/, const CompileOptions& /*options*/) {
  lack_llvm("a binary");
}

std::string make_llvm_text(const isa::Program& /*program*/, const CompileOptions& /*options*/) {
  lack_llvm("LLVM assembly");
}

std::string find_page_template() { return runtime::node::call<std::string>("pageTemplate"); }

}  // namespace marsc::driver
