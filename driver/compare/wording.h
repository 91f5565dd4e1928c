// Numbers as the reports of `diff` and `bench` show them.
#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace marsc::driver {

inline std::string grouped(uint64_t number) { return fmt::to_string(fmt::group_digits(number)); }

// As in "1,024 bytes".
inline std::string counted(uint64_t number, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(number), noun, number == 1 ? "" : "s");
}

}  // namespace marsc::driver
