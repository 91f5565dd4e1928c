#include "runtime/os/system.h"

#include <cerrno>
#include <system_error>

#include "runtime/os/node/host.h"

namespace marsc::runtime {

const emscripten::val& node::host() {
  static const emscripten::val object = emscripten::val::module_property("host");
  return object;
}

std::string with_slashes(const std::string& name) {
  return node::call<std::string>("withSlashes", name);
}

bool run_program(std::vector<std::string> command, const std::filesystem::path& input,
                 const std::filesystem::path& log) {
  const auto words = emscripten::val::array(std::make_move_iterator(command.begin()),
                                            std::make_move_iterator(command.end()));
  const int status = node::call<int>("runProgram", words, input.string(), log.string());
  if (status < 0) throw std::system_error(ENOENT, std::generic_category());
  return status == 0;
}

}  // namespace marsc::runtime
