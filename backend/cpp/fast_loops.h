// Keeps loop versioning out of the reader's way.
//
// A counted loop is written once for reading, with every check. One line before it calls a function
// at the end of the file, which holds the guard and the fast copy. That runs all iterations but the
// last, or as many as it can, and leaves the registers as they are at the top of the next.
#pragma once

#include <map>

#include "backend/cpp/text/names.h"
#include "backend/cpp/translation.h"

namespace marsc::backend::cpp {

struct FastLoop {
  std::string call;
  std::string definition;
};

// By the block that heads the loop.
std::map<ir::BlockId, FastLoop> write_fast_loops(const Translation& translation,
                                                 ir::Function function, Names& names);

}  // namespace marsc::backend::cpp
