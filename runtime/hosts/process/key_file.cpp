#include "runtime/hosts/process/key_file.h"

#include <fmt/core.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <stdexcept>

namespace marsc::runtime {

constexpr size_t largest_script = 64 << 20;

KeyScript read_key_script(const std::string& path) {
  const auto fail = [&](const char* reason) {
    throw std::runtime_error(fmt::format("cannot read the key script '{}': {}", path, reason));
  };
  const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
  if (!file) fail(std::strerror(errno));
  std::string text;
  std::array<char, 4096> chunk{};
  while (const size_t size = std::fread(chunk.data(), 1, chunk.size(), file.get())) {
    text.append(chunk.data(), size);
    if (text.size() > largest_script) fail("it is larger than 64 MiB");
  }
  if (std::ferror(file.get()) != 0) fail(std::strerror(errno));
  return parse_key_script(text, path);
}

}  // namespace marsc::runtime
