// Runs a session to its end: in compiled code wherever it can, and in the interpreter elsewhere.
#pragma once

#include "runtime/engine/session.h"
#include "runtime/hosts/process/run.h"

namespace marsc::runtime {

// `source` may be null.
void dispatch(Session& session, CodeSource* source);

}  // namespace marsc::runtime
