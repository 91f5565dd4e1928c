// Each limit refuses clearly, and large programs below the limits assemble.
#include "frontend/source/limits.h"

#include <doctest/doctest.h>
#include <fmt/core.h>

#include "tests/frontend/assembled.h"

namespace marsc::test {
namespace {

namespace limits = frontend::limits;
using frontend::Problem;

void check_refused(const Assembled& assembled, size_t limit, std::string_view of_what) {
  INFO(assembled.messages);
  CHECK_FALSE(assembled.program);
  CHECK(assembled.says(fmt::format("over the limit of {} {}", limit, of_what)));
}

// `first`, then `pattern` for each n from 1 to `count`, with {0} as n and {1} as n - 1.
std::string chain(std::string first, std::string_view pattern, size_t count) {
  for (size_t n = 1; n <= count; ++n) first += fmt::format(fmt::runtime(pattern), n, n - 1);
  return first;
}

TEST_CASE("source size") {
  CHECK(assemble_text(std::string(limits::source_bytes, '#')).program);
  check_refused(assemble_text(std::string(limits::source_bytes + 1, '#')), limits::source_bytes,
                "bytes of source");
}

TEST_CASE("lines and tokens") {
  check_refused(assemble_text(repeated("nop\n", limits::lines + 1)), limits::lines, "lines");
  check_refused(assemble_text(std::string(limits::tokens + 1, '(')), limits::tokens, "tokens");
}

TEST_CASE("instructions") {
  check_refused(assemble_text(repeated("ush $t0, 4($t1)\n", limits::instructions / 10 + 1)),
                limits::instructions, "instructions");
}

TEST_CASE("include depth, which also ends a cycle whose path keeps growing") {
  check_refused(assemble_text(".include \"./main.asm\""), limits::include_depth, "nested includes");
}

TEST_CASE("number of files") {
  MemoryFiles files;
  files.write("empty.asm", "");
  std::string source;
  for (size_t n = 0; n < limits::source_files; ++n) {
    source += fmt::format(".include \".{}.{}empty.asm\"\n", std::string(n / 64 + 1, '/'),
                          std::string(n % 64 + 1, '/'));
  }
  files.write("main.asm", source);
  check_refused(assemble_files(files, {"main.asm"}), limits::source_files, "source files");
}

TEST_CASE("macro depth") {
  const auto nested = [](size_t depth) {
    return assemble_text(
        chain(".macro m0\nnop\n.end_macro\n", ".macro m{0}\nm{1}\n.end_macro\n", depth) +
        fmt::format("m{}", depth - 1));
  };
  CHECK(nested(limits::macro_depth).code().size() == 1);
  check_refused(nested(limits::macro_depth + 1), limits::macro_depth, "nested macro calls");
}

TEST_CASE("macros that double at each level") {
  const std::string macros =
      chain(".macro m0\n.end_macro\n", ".macro m{0}\nm{1}\nm{1}\n.end_macro\n", 60);
  check_refused(assemble_text(macros + "m60"), limits::lines, "lines");
}

TEST_CASE(".eqv chains, cycles and doubling") {
  const auto chained = [](size_t depth) {
    return assemble_text(chain(".eqv n0 7\n", ".eqv n{0} n{1}\n", depth) +
                         fmt::format("li $t0, n{}", depth - 1));
  };
  CHECK(chained(limits::eqv_depth).code().at(0) == "addiu $t0, $zero, 7");
  CHECK(chained(limits::eqv_depth + 1).has(Problem::EqvEndless));
  CHECK(assemble_text(".eqv X Y\n.eqv Y X\nli $t0, X").says("cycle"));
  check_refused(assemble_text(chain("", ".eqv n{0} n{1} n{1}\n", 60) + "n60"), limits::tokens,
                "tokens");
  check_refused(
      assemble_text(".eqv S \"" + std::string(1 << 20, 's') + "\"\n" + repeated("S ", 1000)),
      limits::substituted_bytes, "bytes of text");
}

TEST_CASE("a row of many .eqv names takes one pass") {
  const Assembled assembled =
      assemble_text(".eqv RED 'w'\n.data\n.byte " + repeated("RED,", 200'000));
  CHECK(assembled.data() == std::string(200'000, 'w'));
}

TEST_CASE("data repeats") {
  CHECK(assemble_text(".data\n.word 0:1000000").data().size() == 4'000'000);
  CHECK(assemble_text(".data\n.word 0:2000000").has(Problem::BadDataAddress));
  check_refused(assemble_text(".data\n.word 0:2000000000"), limits::data_bytes, "bytes of data");
  check_refused(assemble_text(repeated(".data 0x10010000\n.double 0:500000\n", 9)),
                limits::data_bytes, "bytes of data");
}

TEST_CASE("names") {
  CHECK(assemble_text(chain("", "n{0}:\n", limits::names)).program);
  check_refused(
      assemble_text(chain(".eqv E 1\n.macro m\n.end_macro\n", "n{0}:\n", limits::names - 1)),
      limits::names, "labels, macros");
}

TEST_CASE("forward references") {
  check_refused(assemble_text(".data\n.byte " + repeated("x ", limits::references + 1)),
                limits::references, "labels");
}

TEST_CASE("errors and warnings") {
  const std::string wrong = repeated("wrong\n", 1000);
  CHECK(assemble_text(wrong).diagnostics.size() == limits::errors + 1);
  CHECK(assemble_text(wrong, {.strict = true})
            .messages.ends_with("Error in  line 201 column 1: Error Limit of 200 exceeded.\n"));
  CHECK(assemble_text(repeated(".set x\nnop\n", 100)).diagnostics.size() ==
        limits::warnings_of_a_kind);
}

}  // namespace
}  // namespace marsc::test
