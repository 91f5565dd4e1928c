// The pipelines.
#include "backend/passes/passes.h"

namespace marsc::backend {

PassStatistics run_passes(ir::Module& module, const PassOptions& options) {
  PassStatistics statistics;

  // Reshape the flow, so that more registers stay in the host's and fewer stay alive.
  if (options.restructure) {
    assume_arguments(module, statistics);
    for (ir::Function& function : module.functions) loop_recursion(function, statistics);
    inline_calls(module, statistics);
    for (ir::Function& function : module.functions) rotate_loops(function, statistics);
  }

  for (ir::Function& function : module.functions) {
    // Fix where control can enter and leave, while the IR still does all that the source does.
    pair_doubles(function);
    choose_entries(module, function, options);
    place_deadline_tests(module, function);

    // Put pseudo-instructions back together, and drop the checks that cannot fail.
    if (options.simplify) {
      merge_blocks(function);
      forward_values(function);
      prove_checks(module, function, statistics);
    }

    // Make one check stand for many: for nearby accesses, and then for a whole loop. Dead code goes
    // only once the guards are in, because the interpreter may need what the IR no longer reads.
    if (options.restructure) {
      merge_blocks(function);
      group_checks(function, statistics);
      remove_dead_code(module, function);
      make_store_tables(function, statistics);
      version_loops(module, function, statistics);
    }
    if (options.simplify) remove_dead_code(module, function);
  }

  module.slack = measure_slack(module);
  verify(module);
  return statistics;
}

void run_passes_for_reading(ir::Module& module, bool simplify) {
  PassStatistics unused;
  if (simplify) omit_at(module);
  for (ir::Function& function : module.functions) {
    pair_doubles(function);
    choose_few_entries(module, function);
    place_deadline_tests(module, function);
    if (!simplify) continue;

    // Readers would rather see a register than the constant that it is known to hold.
    merge_blocks(function);
    forward_values(function, /*propagates=*/false);
    prove_checks(module, function, unused, /*propagates=*/false);
    remove_dead_code(module, function);
    drop_unseen_canonicals(module, function);
  }
  module.slack = loosest_slack(module);
  verify(module);
}

}  // namespace marsc::backend
