// A reserved stretch of the host's address space, which costs nothing until its pages are touched.
#pragma once

#include <cstddef>
#include <cstdint>

namespace marsc::runtime {

class Mapping {
 public:
  enum class Access : uint8_t { Read, ReadWrite };

  // Nothing is accessible at first. Throws std::system_error.
  explicit Mapping(size_t size);
  ~Mapping();
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;

  uint8_t* begin() const { return begin_; }

  // Applies to every page that the range touches.
  void allow(const uint8_t* first, size_t size, Access access) const;

 private:
  uint8_t* begin_;
  size_t size_;
};

}  // namespace marsc::runtime
