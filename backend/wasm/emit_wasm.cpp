#include "backend/wasm/emit_wasm.h"

#include "backend/translate.h"
#include "backend/wasm/unit.h"

namespace marsc::backend {

std::string emit_wasm(const ir::Module& module, WasmStatistics* statistics) {
  wasm::Unit unit(module);
  wasm::emit_routines(unit);
  for (const ir::Function* function : unit.functions) wasm::emit_function(unit, *function);
  if (statistics != nullptr) *statistics = unit.statistics;
  return unit.module.encoded(unit.constants());
}

std::string emit_wasm(const isa::Program& program, bool precise, const PassOptions& options) {
  return emit_wasm(translate(program, precise, options));
}

}  // namespace marsc::backend
