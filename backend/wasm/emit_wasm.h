// A program as a WebAssembly module, which runtime/wasm/wasm_code.h loads.
#pragma once

#include <string>

#include "backend/passes/passes.h"

namespace marsc::backend {

struct WasmStatistics {
  uint32_t loops_vectorised = 0;
};

// `precise` is as in marsc/abi.h.
std::string emit_wasm(const isa::Program& program, bool precise, const PassOptions& options = {});
std::string emit_wasm(const ir::Module& module, WasmStatistics* statistics = nullptr);

}  // namespace marsc::backend
