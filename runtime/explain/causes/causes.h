// What went wrong, for each kind of fault. Advice is given only where the Scene bears it out,
// because a wrong hint is worse than none.
#pragma once

#include <cstdint>
#include <string>

#include "runtime/explain/scene.h"
#include "runtime/machine/fault.h"

namespace marsc::runtime {

struct Cause {
  std::string words;
  std::string advice = {};
};

// addresses.cpp
Cause cause_of_address_error(const Scene& scene, const Fault& fault);

// jumps.cpp
Cause cause_of_bad_jump(const Scene& scene, uint32_t target);
std::string advice_on_endless_return(const Scene& scene);

// stack.cpp
std::string advice_on_stack_overflow(const Scene& scene);
std::string advice_on_stack_underflow(const Scene& scene);
std::string advice_on_reloaded_link(const Scene& scene, const isa::Statement& load);

// values.cpp
Cause cause_of_overflow(const Scene& scene);
Cause cause_of_break(const Scene& scene);
Cause cause_of_syscall_error(const Scene& scene, const Fault& fault);
// Where a register that this line reads got `value`, if there is just one answer.
std::string advice_on_register(const Scene& scene, uint8_t r, uint32_t value);

}  // namespace marsc::runtime
