#include "runtime/machine/memory.h"

#include <algorithm>
#include <bit>
#include <new>

namespace marsc::runtime {

static_assert(std::endian::native == std::endian::little, "guest words are read in place");

Memory::Memory(std::unique_ptr<Storage> storage)
    : storage_(std::move(storage)),
      base_(storage_->base()),
      folding_(storage_->folding),
      context_(new(base_ - abi::memory_offset) abi::Context{}) {}

Memory::Memory(const Memory& other) : Memory(other.storage_->blank()) {
  context_->registers = other.context_->registers;
  context_->last_jump = other.context_->last_jump;

  static constexpr std::array<uint8_t, page_size> zeros = {};
  for (const isa::AddressRange segment : segments()) {
    const uint8_t* const from = other.at(segment.first);
    const size_t size = words(segment).size_bytes();
    for (size_t done = 0; done < size; done += page_size) {
      const size_t length = std::min(page_size, size - done);
      if (std::memcmp(from + done, zeros.data(), length) == 0) continue;
      std::memcpy(at(segment.first) + done, from + done, length);
    }
  }
}

const isa::AddressRange* Memory::segment_of(uint32_t address) const {
  const isa::MemoryLayout& all = layout();
  if (all.data.contains(address)) return &all.data;
  if (all.stack.contains(address)) return &all.stack;
  if (all.devices.contains(address)) return &all.devices;
  return all.kernel_data.contains(address) ? &all.kernel_data : nullptr;
}

void Memory::write_bytes(uint32_t address, std::span<const std::byte> bytes) {
  std::memcpy(at(address), bytes.data(), bytes.size());
  for (size_t done = 0; done < bytes.size(); done += page_size - (address + done) % page_size) {
    storage_->note_write(address + done);
  }
}

std::span<const uint32_t> Memory::words(isa::AddressRange segment) const {
  return {reinterpret_cast<const uint32_t*>(at(segment.first)),
          (segment.last - segment.first) / 4 + 1};
}

std::string_view Memory::bytes_from(uint32_t address) const {
  const isa::AddressRange* segment = segment_of(address);
  if (segment == nullptr) return {};
  return {reinterpret_cast<const char*>(at(address)), segment->last - address + 1};
}

}  // namespace marsc::runtime
