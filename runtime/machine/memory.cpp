#include "runtime/machine/memory.h"

#include <bit>
#include <csignal>
#include <new>
#include <stdexcept>

namespace marsc::runtime {
namespace {

static_assert(std::endian::native == std::endian::little, "guest words are read in place");

constexpr size_t guest_size = size_t{1} << 32;
constexpr size_t margin = 1 << 20;
constexpr size_t page_size = 4096;  // of MARS's blocks (Memory.BLOCK_LENGTH_WORDS)

}  // namespace

// MARS's dumps stop at the first page that was never stored to. To learn which those are at no cost
// to compiled code, pages start read-only and the first store to each is caught here.
struct WriteTracker {
  static inline Memory* memory = nullptr;
  static inline struct sigaction previous = {};

  static void start(Memory& tracked) {
    if (memory != nullptr) throw std::logic_error("only one machine at a time can track writes");
    memory = &tracked;
    struct sigaction action = {};
    action.sa_sigaction = on_fault;
    action.sa_flags = SA_SIGINFO;
    sigaction(SIGSEGV, &action, &previous);
  }

  static void stop() {
    sigaction(SIGSEGV, &previous, nullptr);
    memory = nullptr;
  }

  static void on_fault(int /*signal*/, siginfo_t* info, void* /*context*/) {
    const auto* place = static_cast<uint8_t*>(info->si_addr);
    const size_t address = place - memory->base_;
    if (address >= guest_size || memory->segment_of(address / page_size * page_size) == nullptr) {
      stop();  // a real crash, which happens again under the previous handler
      return;
    }
    memory->written_pages_[address / page_size] = true;
    memory->mapping_.allow(place, 1, Mapping::Access::ReadWrite);
  }
};

Memory::Memory(const isa::MemoryLayout& layout, bool track_writes)
    : layout_(layout), mapping_(margin + guest_size + margin), base_(mapping_.begin() + margin) {
  uint8_t* const context = base_ - abi::memory_offset;
  mapping_.allow(context, abi::memory_offset, Mapping::Access::ReadWrite);
  context_ = new (context) abi::Context{};

  for (const isa::AddressRange& segment : segments()) {
    mapping_.allow(at(segment.first), words(segment).size_bytes(),
                   track_writes ? Mapping::Access::Read : Mapping::Access::ReadWrite);
  }
  if (track_writes) {
    written_pages_.resize(guest_size / page_size);
    WriteTracker::start(*this);
  }
}

Memory::~Memory() {
  if (WriteTracker::memory == this) WriteTracker::stop();
}

const isa::AddressRange* Memory::segment_of(uint32_t address) const {
  if (layout_.data.contains(address)) return &layout_.data;
  if (layout_.stack.contains(address)) return &layout_.stack;
  if (layout_.devices.contains(address)) return &layout_.devices;
  return layout_.kernel_data.contains(address) ? &layout_.kernel_data : nullptr;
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

bool Memory::page_was_written(uint32_t address) const {
  return written_pages_.at(address / page_size);
}

}  // namespace marsc::runtime
