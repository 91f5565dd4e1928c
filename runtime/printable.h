// Users' text, made safe to show in a message.
#pragma once

#include <string>
#include <string_view>

#include "runtime/java.h"

namespace marsc::runtime {

// Valid UTF-8 with no control characters, so that it cannot command the terminal.
inline std::string printable(std::string_view text) {
  std::string result;
  for (const char16_t unit : java::decode_utf8(text)) {
    const bool control = unit < ' ' || (unit >= 0x7f && unit < 0xa0);
    const bool surrogate = unit >= 0xd800 && unit <= 0xdfff;
    result += unit == '\t' ? " " : java::encode_utf8(control || surrogate ? u'\ufffd' : unit);
  }
  return result;
}

}  // namespace marsc::runtime
