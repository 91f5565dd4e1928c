// MARS's Bitmap Display. It is ordinary memory, looked at now and then, so a store to it costs what
// any store does.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "isa/program.h"
#include "runtime/devices/picture.h"
#include "runtime/machine/memory.h"

namespace marsc::runtime {

class Bitmap {
 public:
  Bitmap(const Memory& memory, const isa::Display& display) : memory_(memory), display_(display) {}

  // MARS draws only what is stored at run time, so the program's assembled data is to show black.
  void hide_assembled_data(const isa::Program& program);

  const isa::Display& display() const { return display_; }
  uint32_t valid_units() const;

  // Units beyond valid memory are 0.
  std::span<const uint32_t> units();
  uint32_t crc();

  // Brings the picture up to date, and tells whether that changed it.
  bool update(Picture& picture);

 private:
  struct Overlap {
    size_t first_unit;
    std::span<const uint32_t> words;
  };
  Overlap overlap_with(isa::AddressRange segment) const;

  const Memory& memory_;
  isa::Display display_;
  std::vector<uint32_t> padded_;
  std::vector<uint32_t> hidden_;  // by unit, a value that is not drawn until it has changed
};

}  // namespace marsc::runtime
