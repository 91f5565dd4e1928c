// Character literals and escapes, as MARS reads and quotes them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace marsc::frontend {

// What `letter` stands for after a backslash.
std::optional<char> unescape(char16_t letter);

// Of a literal with its quotes.
std::optional<int32_t> character_value(std::string_view text);

// MARS rewrites a character literal as its number, and uses that in macros and messages.
std::string mars_spelling(std::string_view token_text);

}  // namespace marsc::frontend
