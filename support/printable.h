// Users' text as valid UTF-8 that cannot command a terminal.
#pragma once

#include <string>
#include <string_view>

namespace marsc {

// With every character that a terminal would act on, except those in `kept`, written as <U+001B>.
std::string printable(std::string_view text, std::string_view kept = "\t");

// With a tab as a space and any other such character as U+FFFD, so that each keeps one column.
std::string printable_line(std::string_view text);

}  // namespace marsc
