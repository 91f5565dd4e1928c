// The expected values are what Java prints.

#include <doctest/doctest.h>

#include <cmath>
#include <limits>

#include "support/java_numbers.h"
#include "support/java_random.h"
#include "support/unicode.h"

namespace marsc::java {

TEST_CASE("reals are printed as Java prints them") {
  CHECK(to_string(0.0) == "0.0");
  CHECK(to_string(-0.0F) == "-0.0");
  CHECK(to_string(100.0) == "100.0");
  CHECK(to_string(0.1F) == "0.1");
  CHECK(to_string(0.001) == "0.001");
  CHECK(to_string(0.00125) == "0.00125");
  CHECK(to_string(0.0009) == "9.0E-4");
  CHECK(to_string(9999999.0F) == "9999999.0");
  CHECK(to_string(1e7) == "1.0E7");
  CHECK(to_string(-123456789.125) == "-1.23456789125E8");
  CHECK(to_string(std::numeric_limits<float>::denorm_min()) == "1.4E-45");
  CHECK(to_string(std::numeric_limits<double>::denorm_min()) == "4.9E-324");
  CHECK(to_string(-std::numeric_limits<double>::infinity()) == "-Infinity");
  CHECK(to_string(-std::numeric_limits<float>::quiet_NaN()) == "NaN");
}

TEST_CASE("numbers are read as Java reads them") {
  CHECK(parse_int("+010") == 10);
  CHECK(parse_int("-2147483648") == std::numeric_limits<int32_t>::min());
  for (const char* bad : {"", "+", "+-1", " 1", "0x10", "2147483648", "1.0"})
    CHECK(!parse_int(bad));

  CHECK(parse_double(" -.5f\t") == -0.5);
  CHECK(parse_double("0x1p3d") == 8.0);
  CHECK(parse_float("1e99") == std::numeric_limits<float>::infinity());
  CHECK(std::isnan(*parse_float("-NaN")));
  for (const char* bad : {"", ".", "f", "1e", "0x10", "inf", "nan", "--1", "1 2", "1,5", "1ff"}) {
    CHECK(!parse_double(bad));
  }
}

TEST_CASE("text is decoded to UTF-16, with one replacement for each bad sequence") {
  CHECK(to_utf16("a\xc3\xa9\xe2\x82\xac\xf0\x9f\x98\x80") == u"a\u00e9\u20ac\U0001f600");
  CHECK(to_utf16("\xe9t\xe2\x82") == u"\ufffdt\ufffd");
  CHECK(latin1_to_utf8("\xe9") == "\xc3\xa9");
}

TEST_CASE("random numbers are those of java.util.Random") {
  CHECK(static_cast<int32_t>(Random(42).next_int()) == -1170105035);
  CHECK(Random(0).next_double() == 0.730967787376657);
  CHECK(Random(0).next_float() == 0.73096776F);
  Random random(42);
  for (const uint32_t expected : {0, 3, 8, 4, 0}) CHECK(random.next_below(10) == expected);
}

}  // namespace marsc::java
