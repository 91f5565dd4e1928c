// The guest's address space, and the Context that lies just below it.
//
// All 4 GiB are reserved with a margin on each side, and only the layout's segments are accessible,
// so no guest address can reach the host's memory. A port without such reservations replaces this
// class alone.
#pragma once

#include <marsc/abi.h>

#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <vector>

#include "isa/memory_layout.h"
#include "runtime/os/mapping.h"

namespace marsc::runtime {

class Memory {
 public:
  Memory(const isa::MemoryLayout& layout, bool track_writes);
  ~Memory();
  Memory(const Memory&) = delete;
  Memory& operator=(const Memory&) = delete;

  const isa::MemoryLayout& layout() const { return layout_; }
  abi::Context& context() const { return *context_; }

  // The ranges that hold data. In the compact layouts the first two are the same.
  std::array<isa::AddressRange, 4> segments() const {
    return {layout_.data, layout_.stack, layout_.kernel_data, layout_.devices};
  }
  // The segment that holds data at `address`; null for text and for invalid addresses.
  const isa::AddressRange* segment_of(uint32_t address) const;

  // Unchecked: the caller has made sure of the segment.
  uint8_t* at(uint32_t address) const { return base_ + address; }
  template <typename T>
  T read(uint32_t address) const {
    T value;
    std::memcpy(&value, at(address), sizeof value);
    return value;
  }
  template <typename T>
  void write(uint32_t address, T value) {
    std::memcpy(at(address), &value, sizeof value);
  }

  std::span<const uint32_t> words(isa::AddressRange segment) const;
  // Up to the end of the segment; empty outside all of them.
  std::string_view bytes_from(uint32_t address) const;

  // Whether anything, even a zero, was stored in this page. Needs `track_writes`.
  bool page_was_written(uint32_t address) const;

 private:
  friend struct WriteTracker;

  const isa::MemoryLayout& layout_;
  Mapping mapping_;
  uint8_t* base_;
  abi::Context* context_;
  std::vector<bool> written_pages_;
};

}  // namespace marsc::runtime
