// The ways to run a program.
#pragma once

#include <string_view>

#include "runtime/hosts/process/run.h"

namespace marsc::driver {

enum class Engine : uint8_t { Auto, Native, Interpreter };

// Throws std::runtime_error, naming `origin` (an option or a variable), for an unknown name.
Engine parse_engine(std::string_view name, std::string_view origin);

struct EngineOptions {
  Engine engine = Engine::Auto;
  bool precise = false;  // whether the final registers are wanted
  bool for_this_cpu = false;
};

runtime::Outcome run_on(const EngineOptions& engine, const isa::Program& program,
                        const runtime::RunOptions& options);

}  // namespace marsc::driver
