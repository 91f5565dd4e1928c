#include "tests/support/cpp_compiler.h"

namespace marsc::test {

Finished compile_cpp(std::vector<std::string> compiler, const std::string& source,
                     const std::string& binary) {
  static const std::string flags =
      run_process({"pkg-config", "--cflags", "--libs", MARSC_BUILD_DIR "/lib/pkgconfig/marsc.pc"})
          .out;
  compiler.insert(compiler.end(),
                  {"-std=c++20", "-Wall", "-Wextra", "-Werror", source, "-o", binary});
  // pkg-config puts a backslash before a space in a path.
  for (size_t at = 0; at < flags.size(); ++at) {
    std::string word;
    for (; at < flags.size() && flags[at] != ' ' && flags[at] != '\n'; ++at) {
      word += flags[flags[at] == '\\' ? ++at : at];
    }
    if (!word.empty()) compiler.push_back(word);
  }
  return run_process(compiler);
}

}  // namespace marsc::test
