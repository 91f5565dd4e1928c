// The registers and memory that MARS shows after a run.
#pragma once

#include <cstdio>
#include <string>

#include "driver/mars/arguments.h"
#include "runtime/machine/machine.h"

namespace marsc::driver::mars {

std::string format_word(uint32_t word, Radix radix);

void show_registers(std::FILE* out, const Request& request, const runtime::Machine& machine);
void show_memory(std::FILE* out, const Request& request, const runtime::Machine& machine);

}  // namespace marsc::driver::mars
