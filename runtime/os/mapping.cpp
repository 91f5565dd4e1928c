#include "runtime/os/mapping.h"

#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace marsc::runtime {
namespace {

[[noreturn]] void fail() {
  throw std::system_error(errno, std::generic_category(),
                          "cannot reserve the program's 4 GiB of address space (see `ulimit -v`)");
}

}  // namespace

Mapping::Mapping(size_t size) : size_(size) {
  void* begin = mmap(nullptr, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (begin == MAP_FAILED) fail();
  begin_ = static_cast<uint8_t*>(begin);
}

Mapping::~Mapping() { munmap(begin_, size_); }

void Mapping::allow(const uint8_t* first, size_t size, Access access) const {
  const size_t offset = first - begin_;
  const size_t into_page = offset % getpagesize();
  const int protection = access == Access::Read ? PROT_READ : PROT_READ | PROT_WRITE;
  if (mprotect(begin_ + offset - into_page, into_page + size, protection) != 0) fail();
}

}  // namespace marsc::runtime
