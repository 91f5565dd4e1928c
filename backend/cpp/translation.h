// What every part of an emitted file is written from.
#pragma once

#include "backend/ir/ir.h"

namespace marsc::backend::cpp {

struct Translation {
  ir::Module module;
  bool is_simplified;
  uint32_t doubles;  // see marsc::emitted::Settings
};

}  // namespace marsc::backend::cpp
