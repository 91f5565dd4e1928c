// How a program lies in a built binary.
//
// The binary is the player, a runtime that was linked when marsc was built, with one section
// swapped for the payload. The two always come from the same marsc, so this layout may change at
// will.
#pragma once

#include <cstdint>

namespace marsc::abi {

#define MARSC_PAYLOAD_SECTION ".marsc"

// At the start of the section. Offsets count from here.
struct Payload {
  uint64_t enter;
  uint64_t entries;
  uint64_t entry_count;
  uint64_t image;  // see isa/program_image.h
  uint64_t image_size;
  uint32_t slack;
  uint32_t precise;
};

}  // namespace marsc::abi
