// A program as a WebAssembly module, which runtime/wasm/wasm_code.h loads.
#pragma once

#include <string>

#include "backend/passes/passes.h"
#include "backend/wasm/statistics.h"

namespace marsc::backend {

// `precise` is as in marsc/abi.h.
std::string emit_wasm(const isa::Program& program, bool precise, const PassOptions& options = {});
std::string emit_wasm(const ir::Module& module, WasmStatistics* statistics = nullptr);

}  // namespace marsc::backend
