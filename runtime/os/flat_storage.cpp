#include "runtime/os/flat_storage.h"

#include <marsc/abi.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <stdexcept>
#include <vector>

#include "runtime/os/mapping.h"

namespace marsc::runtime {
namespace {

using Access = Mapping::Access;

constexpr uint64_t guest_size = uint64_t{1} << 32;

// The segments as whole pages of the host's, in order, with those that share a page joined.
std::vector<isa::AddressRange> pages_of(const isa::MemoryLayout& layout) {
  const uint32_t within_page = getpagesize() - 1;
  std::vector<isa::AddressRange> pages;
  for (const auto [first, last] : data_segments_of(layout)) {
    if (pages.empty() || first > pages.back().last) pages.push_back({first & ~within_page, 0});
    pages.back().last = last | within_page;
  }
  return pages;
}

class FlatStorage : public Storage {
 public:
  // The system fills the address space downwards, so the gaps of a place far below its newest
  // mapping stay empty, and an access that somehow went unchecked would find nothing there.
  explicit FlatStorage(const isa::MemoryLayout& layout, Access access = Access::ReadWrite)
      : Storage(layout, flat_folding) {
    constexpr uint64_t spacing = 2 * guest_size, clearance = 16 * guest_size;
    const auto newest = reinterpret_cast<uintptr_t>(Mapping(1, Access::None).begin());
    for (uintptr_t place = newest / spacing * spacing; place > clearance; place -= spacing) {
      if (map_at(place - clearance, access)) return;
    }
    throw std::runtime_error("there is no room in the address space for the program's memory");
  }

  uint8_t* base() override { return mappings_.front().begin() + getpagesize(); }
  std::unique_ptr<Storage> blank() const override { return std::make_unique<FlatStorage>(layout); }

 private:
  bool map_at(uintptr_t base, Access access) {
    mappings_.clear();
    const auto add = [this](std::optional<Mapping> mapping) {
      if (mapping) mappings_.push_back(std::move(*mapping));
      return mapping.has_value();
    };
    // The page before the base holds the Context.
    return add(Mapping::at(base - getpagesize(), getpagesize(), Access::ReadWrite)) &&
           std::ranges::all_of(pages_of(layout), [&](isa::AddressRange pages) {
             return add(Mapping::at(base + pages.first, pages.last - pages.first + 1, access));
           });
  }

  std::vector<Mapping> mappings_;
};

// MARS's dumps stop at the first page that was never stored to. To learn which those are at no cost
// to compiled code, pages start read-only and the first store to each is caught.
class TrackedStorage final : public FlatStorage {
 public:
  explicit TrackedStorage(const isa::MemoryLayout& layout)
      : FlatStorage(layout, Access::Read), pages_(pages_of(layout)) {
    if (tracked != nullptr) throw std::logic_error("only one machine at a time can track writes");
    tracked = this;
    struct sigaction action = {};
    action.sa_sigaction = on_fault;
    action.sa_flags = SA_SIGINFO;
    sigaction(SIGSEGV, &action, &previous_);
  }
  ~TrackedStorage() override {
    sigaction(SIGSEGV, &previous_, nullptr);
    tracked = nullptr;
  }

  bool was_written(uint32_t address) const override { return written_[address / page_size]; }

 private:
  static void on_fault(int /*signal*/, siginfo_t* info, void* /*context*/) {
    const auto* place = static_cast<uint8_t*>(info->si_addr);
    const uint64_t address = place - tracked->base();
    const auto holds = [address](isa::AddressRange pages) { return pages.contains(address); };
    if (address >= guest_size || std::ranges::none_of(tracked->pages_, holds)) {
      // A real crash, which happens again under the previous handler.
      sigaction(SIGSEGV, &tracked->previous_, nullptr);
      return;
    }
    tracked->written_[address / page_size] = true;
    Mapping::protect(place, 1, Access::ReadWrite);
  }

  static inline TrackedStorage* tracked = nullptr;

  std::vector<isa::AddressRange> pages_;
  std::vector<bool> written_ = std::vector<bool>(guest_size / page_size);
  struct sigaction previous_ = {};
};

}  // namespace

const bool catches_stores = true;

std::unique_ptr<Storage> flat_storage(const isa::MemoryLayout& layout, bool track_writes) {
  if (track_writes) return std::make_unique<TrackedStorage>(layout);
  return std::make_unique<FlatStorage>(layout);
}

std::unique_ptr<Storage> shared_flat_storage(const isa::MemoryLayout& layout) {
  return std::make_unique<FlatStorage>(layout, Access::Shared);
}

}  // namespace marsc::runtime
