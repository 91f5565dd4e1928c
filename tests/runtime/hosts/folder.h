// A folder with main.asm in it, and a shell there in which `$RUN` runs that program.
#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <string>

#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace marsc::test {

struct Folder : Scratch {
  explicit Folder(const std::string& source) { write("main.asm", source); }

  Finished shell(const std::string& script, const std::string& engine = "interpreter") const {
    return run_process({"bash", "-c", script},
                       {.folder = folder(),
                        .environment = {"RUN=marsc run main.asm --engine " + engine,
                                        "PATH=" + marsc_folder() + ":/usr/bin:/bin"}});
  }
  nlohmann::json report() const { return nlohmann::json::parse(read("report")); }
  size_t file_count() const {
    return std::distance(std::filesystem::directory_iterator(folder()), {});
  }
  static std::string marsc_folder() { return std::filesystem::path(MARSC_BINARY).parent_path(); }
};

}  // namespace marsc::test
