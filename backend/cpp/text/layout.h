// Indents code and comments, and wraps what is too long for a line.
#pragma once

#include <string>
#include <string_view>

namespace marsc::backend::cpp {

// No line is longer, in bytes, if no name is longer than `longest_name`.
inline constexpr size_t longest_line = 120;
inline constexpr size_t longest_name = 56;

// `code` has no string literal. `remark`, if there is one, goes in the column of comments.
std::string code_lines(int depth, std::string_view code, std::string_view remark = {});

// The text may be anything.
std::string comment_lines(int depth, std::string_view text);

}  // namespace marsc::backend::cpp
