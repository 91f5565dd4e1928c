// Compiled code calls guest functions as host functions, so it needs far more stack than a process
// starts with.
#pragma once

#include <cstddef>
#include <functional>

namespace marsc::runtime {

// Calls `body` on this thread but on a stack of its own. When it has used `room` bytes there is
// still enough for the runtime and the libraries that it calls. An exception passes through to the
// caller.
void run_on_big_stack(const std::function<void(size_t room)>& body);

}  // namespace marsc::runtime
