#include "tests/support/process.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <stdexcept>

#include "tests/support/scratch.h"

namespace marsc::test {

Finished run_process(const std::vector<std::string>& command, const Launch& launch) {
  std::vector<std::string> words = {"env", "-C", launch.folder, "-uDISPLAY", "-uWAYLAND_DISPLAY"};
  words.insert(words.end(), launch.environment.begin(), launch.environment.end());
  words.insert(words.end(), command.begin(), command.end());
  std::vector<char*> argv(words.size() + 1);
  for (size_t i = 0; i < words.size(); ++i) argv[i] = words[i].data();

  const Scratch scratch;
  std::array<int, 2> out{};
  if (pipe2(out.data(), O_CLOEXEC) != 0) throw std::runtime_error("cannot create a pipe");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, 0, scratch.write("in", launch.input).c_str(), 0, 0);
  posix_spawn_file_actions_adddup2(&actions, out[1], 1);
  posix_spawn_file_actions_addopen(&actions, 2, scratch.write("err", "").c_str(), O_WRONLY, 0);
  pid_t child = 0;
  const int error = posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(out[1]);
  if (error != 0) throw std::runtime_error("cannot run " + command.front());

  Finished finished;
  std::array<char, 1 << 16> buffer{};
  for (ssize_t size = 0; (size = read(out[0], buffer.data(), buffer.size())) > 0;) {
    finished.out.append(buffer.data(), size);
  }
  close(out[0]);
  int status = 0;
  waitpid(child, &status, 0);
  finished.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  finished.err = scratch.read("err");
  return finished;
}

const char* node_command() { return std::getenv("MARSC_NODE_COMMAND"); }

Finished run_marsc(std::vector<std::string> arguments, const Launch& launch) {
  arguments.insert(arguments.begin(), node_command() != nullptr ? node_command() : MARSC_BINARY);
  return run_process(arguments, launch);
}

}  // namespace marsc::test
