// Breakpoints at run-time errors, in code with debug information; other code gets nothing.
//
// They lie in the guest's own function, so that a debugger stops on the faulting line with the
// calls still open. The binary's `main` makes them harmless when there is no debugger.
#pragma once

#include "backend/llvm/unit.h"

namespace marsc::backend {

// The instruction at hand is about to raise an exception.
void stop_before_exception(Unit& unit);
// It is about to jump to this address.
void stop_unless_text(Unit& unit, llvm::Value* address);
// It has called a service of the runtime.
void stop_if_service_failed(Unit& unit);

}  // namespace marsc::backend
