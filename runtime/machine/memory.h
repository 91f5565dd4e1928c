// The guest's memory, and the Context that lies just below it.
#pragma once

#include <marsc/abi.h>

#include <array>
#include <cstdint>
#include <cstring>
#include <memory>
#include <span>
#include <string_view>

#include "isa/memory_layout.h"
#include "runtime/machine/storage.h"

namespace marsc::runtime {

class Memory {
 public:
  explicit Memory(std::unique_ptr<Storage> storage);
  // Into new storage of the same form. Pages that hold only zeros are not touched.
  Memory(const Memory& other);
  Memory(Memory&&) = default;

  const isa::MemoryLayout& layout() const { return storage_->layout; }
  const Storage& storage() const { return *storage_; }
  abi::Context& context() const { return *context_; }

  std::array<isa::AddressRange, 4> segments() const { return data_segments_of(layout()); }
  // The segment that holds data at `address`; null for text and for invalid addresses.
  const isa::AddressRange* segment_of(uint32_t address) const;

  // Unchecked: the caller has made sure of the segment.
  uint8_t* at(uint32_t address) const { return base_ + folding_.offset_of(address); }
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

  // The same, and the storage is told.
  void write_bytes(uint32_t address, std::span<const std::byte> bytes);

  std::span<const uint32_t> words(isa::AddressRange segment) const;
  // Up to the end of the segment; empty outside all of them.
  std::string_view bytes_from(uint32_t address) const;

 private:
  std::unique_ptr<Storage> storage_;
  uint8_t* base_;
  Folding folding_;
  abi::Context* context_;
};

}  // namespace marsc::runtime
