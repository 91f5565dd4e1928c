// Decides which files make up the program, and in what order they are laid out.
#pragma once

#include <string>
#include <vector>

#include "frontend/source/context.h"

namespace marsc::frontend {

struct FileOrder {
  std::vector<std::string> paths;  // the entry file first
  bool from_folder = false;
};

// Each of `sources` is a file or a folder.
FileOrder order_files(Context& context, const std::vector<std::string>& sources);

}  // namespace marsc::frontend
