// Decides which files make up the program, and in what order they are laid out.
#pragma once

#include <string>
#include <vector>

#include "frontend/context.h"

namespace marsc::frontend {

struct FileOrder {
  std::vector<std::string> paths;  // the entry file first
  bool from_folder = false;
};

FileOrder order_files(Context& context);

}  // namespace marsc::frontend
