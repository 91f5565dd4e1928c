// Folders, --project and `.include`.
#include <doctest/doctest.h>
#include <sys/stat.h>

#include <filesystem>

#include "tests/frontend/assembled.h"

namespace marsc::test {
namespace {

using frontend::Problem;
using Paths = std::vector<std::string>;

Paths paths_of(const Assembled& assembled) {
  INFO(assembled.messages);
  REQUIRE(assembled.program);
  Paths paths;
  for (const isa::SourceFile& file : assembled.program->files) paths.push_back(file.path);
  return paths;
}

TEST_CASE("--project takes the named file, then .asm files by name, then .s files") {
  const Scratch scratch;
  for (const char* name : {"z.s", "a.s", "m.asm", "c.ASM", "b.asm", "notes.txt", "._m.asm"}) {
    scratch.write(name, "nop");
  }
  CHECK(paths_of(assemble_files(scratch, {"m.asm"}, {.project = true})) ==
        Paths{"m.asm", "b.asm", "c.ASM", "a.s", "z.s"});
}

TEST_CASE("a folder leaves out included files and starts at main, global or not") {
  const Scratch scratch;
  scratch.write("mi juego é/a.asm", ".globl f\nf: jr $ra");
  scratch.write("mi juego é/b.asm", "helper: jr $ra");
  scratch.write("mi juego é/Game.S", ".include \"b.asm\"\nmain: jal f");
  const Assembled assembled = assemble_files(scratch, {"mi juego é"});
  CHECK(paths_of(assembled) == Paths{"mi juego é/Game.S", "mi juego é/b.asm", "mi juego é/a.asm"});
  CHECK(assembled.program->entry == 0x400004);
  CHECK(assembled.messages == "");
}

TEST_CASE("the entry file has the global main, else the only main, else is main.asm") {
  const Scratch scratch;
  const auto entry = [&] { return paths_of(assemble_files(scratch, {"p"})).front(); };
  scratch.write("p/a.asm", "nop");
  CHECK(entry() == "p/a.asm");
  scratch.write("p/main.asm", "nop");
  CHECK(entry() == "p/main.asm");
  scratch.write("p/x.asm", "main: nop");
  CHECK(entry() == "p/x.asm");
  scratch.write("p/y.asm", "main: nop");
  CHECK(entry() == "p/main.asm");
  scratch.write("p/z.asm", ".globl other main\nother:\nmain: nop");
  CHECK(entry() == "p/z.asm");
}

TEST_CASE("when the entry file is unclear the error asks for it, and its advice works") {
  const Scratch scratch;
  scratch.write("p/a.asm", "main: nop");
  scratch.write("p/b.asm", "main: nop");
  const Assembled assembled = assemble_files(scratch, {"p"});
  CHECK(assembled.has(Problem::NoEntryFile));
  CHECK(assembled.says("'p/a.asm p'"));
  CHECK(paths_of(assemble_files(scratch, {"p/b.asm", "p"})) == Paths{"p/b.asm", "p/a.asm"});
}

TEST_CASE("a broken file in a folder is reported as itself") {
  const Scratch scratch;
  scratch.write("p/a.asm", "main: nop");
  scratch.write("p/b.asm", ".include \"absent.asm\"");
  CHECK(assemble_files(scratch, {"p"}).has(Problem::IncludeUnreadable));
}

TEST_CASE("a missing file and a folder without sources are named") {
  const Scratch scratch;
  scratch.write("p/notes.txt", "");
  CHECK(assemble_files(scratch, {"absent.asm"}).messages ==
        "marsc: error: cannot read absent.asm: No such file or directory\n");
  CHECK(assemble_files(scratch, {"p"}).messages ==
        "marsc: error: there is no .asm or .s file in p\n");
}

TEST_CASE("an include spelt for Windows is found, with a warning") {
  const Scratch scratch;
  scratch.write("Lib/Macros.asm", "nop");
  scratch.write("main.asm", R"(.include "lib\macros.ASM")");
  const Assembled assembled = assemble_files(scratch, {"main.asm"});
  CHECK(paths_of(assembled) == Paths{"main.asm", "Lib/Macros.asm"});
  CHECK(assembled.has(Problem::IncludeMisspelt));
  CHECK_FALSE(assemble_files(scratch, {"main.asm"}, {.strict = true}).program);
}

TEST_CASE("include_roots confines .include to those folders and the sources' own") {
  const Scratch scratch;
  const std::string outside = scratch.write("boxed/secret.asm", "private words");
  scratch.write("box/shared.asm", "nop");
  scratch.write("work/lib/own.asm", "nop");
  std::filesystem::create_symlink(outside, scratch.path("work/link.asm"));
  std::filesystem::create_directory_symlink(scratch.path("boxed"), scratch.path("box/door"));
  const auto include = [&](const std::string& name) {
    scratch.write("work/main.asm", ".include \"" + name + "\"");
    return assemble_files(scratch, {"work/main.asm"}, {.include_roots = {"box"}});
  };
  CHECK(include("lib/own.asm").program);
  CHECK(include("../box/shared.asm").program);
  for (const std::string& name :
       Paths{"../boxed/secret.asm", "..\\BOXED\\secret.asm", outside, "link.asm",
             "../box/door/secret.asm", "../boxed/absent.asm"}) {
    const Assembled assembled = include(name);
    INFO(assembled.messages);
    CHECK(assembled.has(Problem::IncludeOutside));
    CHECK_FALSE(assembled.says("private"));
    CHECK_FALSE(assembled.says("No such file"));
  }
}

TEST_CASE("including a pipe is refused without waiting for a writer") {
  const Scratch scratch;
  REQUIRE(mkfifo(scratch.path("pipe").c_str(), 0600) == 0);
  scratch.write("main.asm", ".include \"pipe\"");
  CHECK(assemble_files(scratch, {"main.asm"}).says("it is not a regular file"));
}

}  // namespace
}  // namespace marsc::test
