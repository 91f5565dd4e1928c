// Users' text in the comments of emitted C++.
#pragma once

#include <string>
#include <string_view>

namespace marsc::backend::cpp {

// The text made safe to end a `//` comment with.
std::string comment_text(std::string_view text);

}  // namespace marsc::backend::cpp
