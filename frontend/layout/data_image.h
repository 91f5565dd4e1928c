// The bytes that the data directives store. They may land anywhere, in any order, and overlap.
#pragma once

#include <array>
#include <bitset>
#include <map>
#include <vector>

#include "isa/program.h"

namespace marsc::frontend {

class DataImage {
 public:
  explicit DataImage(const isa::MemoryLayout& layout) : layout_(layout) {}

  // Little-endian. False, with nothing stored, if `address` is in no writable segment.
  bool store(uint32_t address, uint64_t value, uint32_t size);

  std::vector<isa::DataChunk> chunks() const;

 private:
  static constexpr uint32_t page_size = 4096;

  struct Page {
    std::array<uint8_t, page_size> bytes;
    std::bitset<page_size> written;
  };

  const isa::AddressRange* segment_of(uint32_t address) const;

  const isa::MemoryLayout& layout_;
  std::map<uint32_t, Page> pages_;  // by address / page_size
  Page* latest_ = nullptr;
  uint32_t latest_number_ = 0;
};

}  // namespace marsc::frontend
