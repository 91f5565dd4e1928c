// The data files that `--embed` packs into a page.
#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "isa/program.h"

namespace marsc::driver {

struct DataFile {
  std::string name;  // in the page
  std::filesystem::path place;
  std::string bytes;
};

// Each path is a file, or a folder that stands for all in it but hidden names and `output`. Throws
// std::runtime_error if one cannot be read, or they are too much for a page.
std::vector<DataFile> read_data_files(std::span<const std::string> paths,
                                      const std::string& output);

// Files here or beside the sources that the program's strings name, and that are not `packed`.
std::vector<std::string> find_files_left_out(const isa::Program& program,
                                             std::span<const DataFile> packed);

}  // namespace marsc::driver
