#include "backend/translate.h"

#include "backend/lift/lift.h"

namespace marsc::backend {

ir::Module translate(const isa::Program& program, bool precise, const PassOptions& options,
                     PassStatistics* statistics) {
  ir::Module module = lift(program, precise, options.tripwires.get(), options.largest_function);
  const PassStatistics applied = run_passes(module, options);
  if (statistics != nullptr) *statistics = applied;
  return module;
}

ir::Module translate_for_reading(const isa::Program& program, bool simplify) {
  ir::Module module = lift(program, /*precise=*/false);
  run_passes_for_reading(module, simplify);
  return module;
}

}  // namespace marsc::backend
