#include "runtime/os/mapping.h"

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

namespace marsc::runtime {
namespace {

struct Limit {
  decltype(RLIMIT_AS) resource;
  char option;  // of ulimit

  uint64_t bytes() const {
    rlimit limit{};
    getrlimit(resource, &limit);
    return limit.rlim_cur;
  }
};
constexpr std::array<Limit, 2> limits = {{{RLIMIT_AS, 'v'}, {RLIMIT_DATA, 'd'}}};

int protection_for(Mapping::Access access) {
  constexpr std::array<int, 4> protections = {PROT_NONE, PROT_READ, PROT_READ | PROT_WRITE,
                                              PROT_READ | PROT_WRITE};
  return protections[static_cast<size_t>(access)];
}

}  // namespace

// NOLINTBEGIN(performance-no-int-to-ptr): choosing the address is the point
Mapping::Mapping(uintptr_t hint, size_t size, Access access) : size_(size) {
  const int sharing = access == Access::Shared ? MAP_SHARED : MAP_PRIVATE;
  void* begin = mmap(reinterpret_cast<void*>(hint), size, protection_for(access),
                     sharing | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (begin == MAP_FAILED) throw std::runtime_error(describe_lack_of_memory());
  begin_ = static_cast<uint8_t*>(begin);
}
// NOLINTEND(performance-no-int-to-ptr)

Mapping::Mapping(size_t size, Access access) : Mapping(0, size, access) {}

std::optional<Mapping> Mapping::at(uintptr_t address, size_t size, Access access) {
  Mapping mapping(address, size, access);
  if (reinterpret_cast<uintptr_t>(mapping.begin()) != address) return std::nullopt;
  return mapping;
}

Mapping::Mapping(Mapping&& other) noexcept
    : begin_(std::exchange(other.begin_, nullptr)), size_(other.size_) {}

Mapping::~Mapping() {
  if (begin_ != nullptr) munmap(begin_, size_);
}

void Mapping::protect(const uint8_t* first, size_t size, Access access) {
  const size_t into_page = reinterpret_cast<uintptr_t>(first) % getpagesize();
  auto* const page = const_cast<uint8_t*>(first - into_page);
  if (mprotect(page, into_page + size, protection_for(access)) != 0) {
    throw std::runtime_error(describe_lack_of_memory());
  }
}

uint64_t memory_limit() { return std::min(limits[0].bytes(), limits[1].bytes()); }

// A limit that is far above the other is not the one in the way.
std::string describe_lack_of_memory() {
  constexpr uint64_t mapped_files = 256 << 20;  // at most, and only `ulimit -v` counts them
  const uint64_t space = limits[0].bytes();
  const uint64_t data = limits[1].bytes();
  std::string text = "out of memory";
  auto blame = [&text, first = true](const Limit& limit) mutable {
    if (limit.bytes() == RLIM_INFINITY) return;
    text += fmt::format("{} `ulimit -{} {}`", std::exchange(first, false) ? " under" : " and",
                        limit.option, limit.bytes() / 1024);
  };
  if (space - std::min(space, mapped_files) < data) blame(limits[0]);
  if (data < space) blame(limits[1]);
  return text;
}

}  // namespace marsc::runtime
