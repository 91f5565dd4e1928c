// Pages of the host's address space, which cost nothing until they are touched.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

namespace marsc::runtime {

class Mapping {
 public:
  enum class Access : uint8_t { None, Read, ReadWrite, Shared };  // the last, with forked processes

  // These throw std::runtime_error, naming the limit that is in the way.
  Mapping(size_t size, Access access);
  // Nothing if something else lies there. The address is that of a page.
  static std::optional<Mapping> at(uintptr_t address, size_t size, Access access);

  Mapping(Mapping&& other) noexcept;
  ~Mapping();

  uint8_t* begin() const { return begin_; }

  // Applies to every page that the range touches.
  static void protect(const uint8_t* first, size_t size, Access access);

 private:
  Mapping(uintptr_t hint, size_t size, Access access);

  uint8_t* begin_;
  size_t size_;
};

// The lower of the limits that `ulimit -v` and `ulimit -d` set, in bytes.
uint64_t memory_limit();

// "out of memory", and which limits are set.
std::string describe_lack_of_memory();

}  // namespace marsc::runtime
