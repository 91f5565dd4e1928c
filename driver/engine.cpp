#include "driver/engine.h"

#include <fmt/core.h>

#include "driver/compiler.h"

namespace marsc::driver {

Engine parse_engine(std::string_view name, std::string_view origin) {
  if (name == "auto") return Engine::Auto;
  if (name == "native") return Engine::Native;
  if (name == "interpreter") return Engine::Interpreter;
  throw std::runtime_error(
      fmt::format("{} must be auto, native or interpreter, not '{}'", origin, name));
}

runtime::Outcome run_on(const EngineOptions& engine, const isa::Program& program,
                        const runtime::RunOptions& options) {
  if (engine.engine == Engine::Interpreter || program.settings.self_modifying) {
    return runtime::run(program, options);
  }
  const CompileOptions settings{.precise = engine.precise, .for_this_cpu = engine.for_this_cpu};
  if (engine.engine == Engine::Auto) {
    return runtime::run(program, options, compile_when_it_pays(program, settings).get());
  }
  std::optional<runtime::TimeoutGuard> guard(options);
  const Compiled compiled = compile(program, settings);
  guard.reset();
  runtime::ReadyCode code(*compiled);
  return runtime::run(program, options, &code);
}

}  // namespace marsc::driver
