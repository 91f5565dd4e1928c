// Finds long runs of word stores off one base.
//
// Games draw whole screens with one `sw` for each pixel. As statements those take minutes to
// compile, so they are written as lists.
#pragma once

#include "backend/ir/ir.h"

namespace marsc::backend::cpp {

// How many statements from the first are stores of one value, an instruction apart; or 0 if few.
size_t count_like_stores(std::span<const ir::Statement> statements);

// Stores of constants, with the assignments between them.
struct Picture {
  struct Pixel {
    const ir::Statement* store;
    ir::Value colour;
    uint32_t colour_pc;  // where the source spells it
  };
  std::vector<Pixel> pixels;
  std::vector<const ir::Statement*> last_assignments;  // to each register; they may be made late
  size_t length = 0;                                   // in statements
};

// The one that starts at the first statement, if it is large enough.
std::optional<Picture> find_picture(std::span<const ir::Statement> statements);

}  // namespace marsc::backend::cpp
