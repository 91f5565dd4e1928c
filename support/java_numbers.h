// Numbers as Java prints and reads them, which a MARS program can observe.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace marsc::java {

// Float.toString and Double.toString, as of Java 19.
std::string to_string(float value);
std::string to_string(double value);

std::string_view trim(std::string_view text);

// Integer.parseInt, which does not trim; Float.parseFloat and Double.parseDouble, which do.
std::optional<int32_t> parse_int(std::string_view text);
std::optional<float> parse_float(std::string_view text);
std::optional<double> parse_double(std::string_view text);

}  // namespace marsc::java
