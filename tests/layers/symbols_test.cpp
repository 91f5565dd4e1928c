// The core's object files need nothing of the operating system, and hold no mutable global.
#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "tests/layers/layers.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace marsc::test {
namespace {

namespace fs = std::filesystem;

// All that the core may take from C libraries, by the start of the name.
constexpr std::string_view pure_c =
    "mem str calloc free snprintf localeconv isalnum __errno_location "
    "sqrt nearbyint trunc floor ceil fmod ldexp frexp log pow __popcount __udiv __umod __div "
    "crc32 compress uncompress inflate deflate "
    "_setjmp longjmp __longjmp_chk __cxa_ __gxx_ _Unwind_ __assert_fail __dso_handle "
    "__dynamic_cast __stack_chk_ __libc_single_threaded __cpu_ _GLOBAL_OFFSET_TABLE_ bcmp "
    "__asan_ __ubsan_ __sanitizer_ __start_asan __stop_asan";

// The parts of C++'s libraries that it may not, by any part of the name.
constexpr std::string_view impure_cpp =
    "stream std::ios std::basic_ios std::cout std::cerr std::cin std::locale thread mutex "
    "condition_variable future std::chrono random_device std::filesystem vprint boost:: llvm::";

bool is_pure(const std::string& name) {
  if (name.find("::") == std::string::npos && name.find(' ') == std::string::npos) {
    return std::ranges::any_of(split(pure_c, ' '),
                               [&](const std::string& start) { return name.starts_with(start); });
  }
  // Paths are only text, and the project's own symbols are held to the table by its includes.
  if (name.starts_with("marsc::") || name.starts_with("std::filesystem::__cxx11::path::")) {
    return true;
  }
  return std::ranges::none_of(split(impure_cpp, ' '), [&](const std::string& part) {
    return name.find(part) != std::string::npos;
  });
}

// A constant that is made at run time lies in writable memory too, so the source must decide.
bool is_constant(const std::string& symbol, const std::string& source) {
  if (symbol.find("marsc::") == std::string::npos || symbol.starts_with("guard variable") ||
      symbol.starts_with("reference temporary") || symbol.starts_with("typeinfo")) {
    return true;
  }
  const std::string name = split(symbol.substr(symbol.rfind("::") + 2), '[')[0];
  return std::ranges::any_of(split(source, '\n'), [&](const std::string& line) {
    const bool declares = line.starts_with("const") || line.find("static const") != line.npos;
    return declares && line.find(name) != line.npos;
  });
}

struct Object {
  std::string source;  // from the project's root
  std::string file;
};

std::vector<Object> all_objects() {
  const fs::path build = fs::path(MARSC_BINARY).parent_path();
  std::vector<Object> objects;
  for (const auto& entry : nlohmann::json::parse(read_file(build / "compile_commands.json"))) {
    const std::vector<std::string> words = split(entry["command"].get<std::string>(), ' ');
    const fs::path source = entry["file"].get<std::string>();
    const fs::path folder = entry["directory"].get<std::string>();
    objects.push_back({source.lexically_relative(MARSC_SOURCE_DIR),
                       folder / *std::next(std::ranges::find(words, "-o"))});
  }
  return objects;
}

// The symbols that would keep this object out of the core.
std::string offences_of(const Object& object) {
  const Finished listing = run_process({"nm", "--demangle", "--format=sysv", object.file});
  REQUIRE_MESSAGE(listing.status == 0, listing.err);
  const std::string source = read_file(source_path(object.source));
  std::string offences;
  for (const std::string& line : split(listing.out, '\n')) {
    const std::vector<std::string> cells = split(line, '|');
    if (cells.size() != 7) continue;
    const std::string name = cells[0].substr(0, cells[0].find_last_not_of(' ') + 1);
    const std::string& section = cells[6];
    const bool is_writable = section.starts_with(".bss") || section.starts_with(".tbss") ||
                             section.starts_with(".tdata") ||
                             (section.starts_with(".data") && !section.starts_with(".data.rel.ro"));
    if (section == "*UND*" ? !is_pure(name) : is_writable && !is_constant(name, source)) {
      offences += name + '\n';
    }
  }
  return offences;
}

}  // namespace

TEST_CASE("the core uses no system call, thread, stream or mutable global") {
  int checked = 0;
  for (const Object& object : all_objects()) {
    const Layer* layer = layer_of(object.source);
    if (layer == nullptr || !layer->is_core) continue;
    CAPTURE(object.source);
    CHECK(offences_of(object) == "");
    ++checked;
  }
  CHECK(checked > 80);
}

TEST_CASE("each of those is noticed outside the core") {
  const std::vector<Object> objects = all_objects();
  for (const auto& [source, symbol] : std::vector<std::pair<std::string, std::string>>{
           {"runtime/os/mapping.cpp", "mmap"},
           {"runtime/hosts/process/timeout_guard.cpp", "std::thread"},
           {"runtime/entry/debug_main.cpp", "stream"},
           {"runtime/os/signals.cpp", "received_signal"}}) {
    const auto object = std::ranges::find(objects, source, &Object::source);
    REQUIRE(object != objects.end());
    CHECK_MESSAGE(offences_of(*object).find(symbol) != std::string::npos, source);
  }
}

}  // namespace marsc::test
