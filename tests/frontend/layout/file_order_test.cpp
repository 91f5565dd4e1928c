// Folders and --project.
#include <doctest/doctest.h>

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
  MemoryFiles files;
  for (const char* name : {"z.s", "a.s", "m.asm", "c.ASM", "b.asm", "notes.txt", "._m.asm"}) {
    files.write(name, "nop");
  }
  CHECK(paths_of(assemble_files(files, {"m.asm"}, {.project = true})) ==
        Paths{"m.asm", "b.asm", "c.ASM", "a.s", "z.s"});
}

TEST_CASE("a folder leaves out included files and starts at main, global or not") {
  MemoryFiles files;
  files.write("mi juego é/a.asm", ".globl f\nf: jr $ra");
  files.write("mi juego é/b.asm", "helper: jr $ra");
  files.write("mi juego é/Game.S", ".include \"b.asm\"\nmain: jal f");
  const Assembled assembled = assemble_files(files, {"mi juego é"});
  CHECK(paths_of(assembled) == Paths{"mi juego é/Game.S", "mi juego é/b.asm", "mi juego é/a.asm"});
  CHECK(assembled.program->entry == 0x400004);
  CHECK(assembled.messages == "");
}

TEST_CASE("the entry file has the global main, else the only main, else is main.asm") {
  MemoryFiles files;
  const auto entry = [&] { return paths_of(assemble_files(files, {"p"})).front(); };
  files.write("p/a.asm", "nop");
  CHECK(entry() == "p/a.asm");
  files.write("p/main.asm", "nop");
  CHECK(entry() == "p/main.asm");
  files.write("p/x.asm", "main: nop");
  CHECK(entry() == "p/x.asm");
  files.write("p/y.asm", "main: nop");
  CHECK(entry() == "p/main.asm");
  files.write("p/z.asm", ".globl other main\nother:\nmain: nop");
  CHECK(entry() == "p/z.asm");
}

TEST_CASE("when the entry file is unclear the error asks for it, and its advice works") {
  MemoryFiles files;
  files.write("p/a.asm", "main: nop");
  files.write("p/b.asm", "main: nop");
  const Assembled assembled = assemble_files(files, {"p"});
  CHECK(assembled.has(Problem::NoEntryFile));
  CHECK(assembled.says("'p/a.asm p'"));
  CHECK(paths_of(assemble_files(files, {"p/b.asm", "p"})) == Paths{"p/b.asm", "p/a.asm"});
}

TEST_CASE("a broken file in a folder is reported as itself") {
  MemoryFiles files;
  files.write("p/a.asm", "main: nop");
  files.write("p/b.asm", ".include \"absent.asm\"");
  CHECK(assemble_files(files, {"p"}).has(Problem::IncludeUnreadable));
}

TEST_CASE("a missing file and a folder without sources are named") {
  MemoryFiles files;
  files.write("p/notes.txt", "");
  CHECK(assemble_files(files, {"absent.asm"}).messages ==
        "marsc: error: cannot read absent.asm: No such file or directory\n");
  CHECK(assemble_files(files, {"p"}).messages ==
        "marsc: error: there is no .asm or .s file in p\n");
}

}  // namespace
}  // namespace marsc::test
