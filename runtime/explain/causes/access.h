// An access that failed, and how its address was made.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "runtime/explain/scene.h"
#include "runtime/explain/words.h"
#include "runtime/machine/fault.h"

namespace marsc::runtime {

// An address this close to another probably has something to do with it.
inline constexpr uint32_t nearby = 1 << 16;

constexpr bool are_near(uint32_t one, uint32_t other) { return one - other + nearby < 2 * nearby; }

// One of the values that were added up to make the address.
struct Term {
  flow::Writer writer;
  std::optional<uint32_t> value = {};  // a constant, or the word that is now at `variable`
  const isa::Symbol* variable = nullptr;
};

// The access as its line has it: `offset(base)`, where a label counts as an offset.
struct Access {
  const Scene& scene;
  uint32_t address;
  bool loads;
  uint32_t size = 1;
  std::optional<uint8_t> base = {};
  uint32_t offset = 0;
  flow::Origins origins = {};
  std::vector<Term> terms = {};
  std::optional<uint32_t> start = {};  // the address to which any index or step was added

  const isa::Program& program() const { return scene.program; }
  const isa::MemoryLayout& layout() const { return scene.program.layout(); }
  bool is_syscall() const { return scene.instruction().op == isa::Op::Syscall; }
  bool is_data(uint32_t any) const { return scene.machine.memory.segment_of(any) != nullptr; }
  bool is_indexed() const {
    return start && (origins.is_sum || (start == offset && base != isa::reg::zero));
  }
  uint32_t base_value() const { return address - offset; }
  std::string base_name() const { return register_name(*base); }
};

Access access_of(const Scene& scene, const Fault& fault);

// Gives advice, or nothing if the access does not show the mistake that it looks for.
using Rule = std::string (*)(const Access&);

std::string first_advice(const Access& access, std::initializer_list<Rule> rules);

// For an address that is valid but misaligned.
std::string advice_on_alignment(const Access& access);

}  // namespace marsc::runtime
