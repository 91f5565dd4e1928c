// Turns the bytes that a terminal sends into the keys that MARS would see.
#pragma once

#include <string_view>
#include <vector>

#include "runtime/hosts/host.h"

namespace marsc::runtime {

// `bytes` are those of one read.
std::vector<Event> decode_keys(std::string_view bytes);

// How many units the escape sequence at the front of `text` takes, if one begins there.
size_t escape_sequence_length(std::u16string_view text);

}  // namespace marsc::runtime
