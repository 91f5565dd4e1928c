// What libFuzzer feeds its inputs to. Each takes any bytes, and aborts if a promise is broken.
#pragma once

#include <string_view>

namespace marsc::test {

void fuzz_assembler(std::string_view input);
void fuzz_display_comments(std::string_view input);
void fuzz_key_script(std::string_view input);

}  // namespace marsc::test
