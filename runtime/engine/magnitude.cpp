#include "runtime/engine/magnitude.h"

#include <cstring>

namespace marsc::runtime {

#ifdef __x86_64__
[[gnu::target_clones("avx2", "default")]]
#endif
static uint32_t or_of_magnitudes(const char* words, uint64_t count) {
  constexpr uint64_t lanes = 8;
  using Unsigned = uint32_t __attribute__((vector_size(4 * lanes)));
  uint32_t result = 0;
  if (count < 2 * lanes) {
    for (uint64_t index = 0; index < count; ++index) {
      uint32_t word = 0;
      std::memcpy(&word, words + 4 * index, sizeof word);
      result |= word >> 31 != 0 ? -word : word;
    }
    return result;
  }

  Unsigned found = {};
  const auto add_two_vectors = [&](uint64_t index) {
    for (const uint64_t at : {index, index + lanes}) {
      Unsigned word;
      std::memcpy(&word, words + 4 * at, sizeof word);
      found |= word < -word ? word : -word;
    }
  };
  // The last step overlaps the one before it, which does no harm to an OR.
  for (uint64_t index = 0; index < count - 2 * lanes; index += 2 * lanes) add_two_vectors(index);
  add_two_vectors(count - 2 * lanes);
  for (uint64_t lane = 0; lane < lanes; ++lane) result |= found[lane];
  return result;
}

uint32_t magnitude(abi::Context* context, uint32_t address, uint64_t count) {
  return or_of_magnitudes(reinterpret_cast<const char*>(context) + abi::memory_offset + address,
                          count);
}

}  // namespace marsc::runtime
