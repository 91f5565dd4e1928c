// Reads what one comment says about the display.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "isa/memory_layout.h"

namespace marsc::frontend {

// Zero or empty where nothing was said.
struct DisplayClaims {
  uint32_t unit_width = 0;
  uint32_t unit_height = 0;
  uint32_t width = 0;
  uint32_t height = 0;
  std::optional<uint32_t> base = {};  // which can be 0 in a compact layout
  bool names_display = false;         // so the numbers are unlikely to be about something else

  int count() const;
  // Takes from `later` only what this does not have.
  void add(const DisplayClaims& later);
};

DisplayClaims read_claims(std::string_view comment, const isa::MemoryLayout& layout);

}  // namespace marsc::frontend
