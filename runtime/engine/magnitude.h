// The scan by which the guard of a compiled loop bounds the data that the loop will add up.
#pragma once

#include <marsc/abi.h>

namespace marsc::runtime {

// See abi::Services::magnitude.
uint32_t magnitude(abi::Context* context, uint32_t address, uint64_t count);

}  // namespace marsc::runtime
