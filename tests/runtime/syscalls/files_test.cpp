// The sandbox, private files, hints for a failed open, and outputs that are whole or absent.
#include <doctest/doctest.h>

#include <filesystem>

#include "runtime/os/output_file.h"
#include "tests/runtime/guest.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace marsc::test {
namespace {

namespace fs = std::filesystem;

// Leaves the descriptor in $s0, and prints it.
std::string open(const std::string& name, int flags) {
  static int count = 0;
  const std::string label = "name" + std::to_string(++count);
  return ".data\n" + label + ": .asciiz \"" + name + "\"\n.text\n la $a0, " + label +
         "\n li $a1, " + std::to_string(flags) + "\n sys 13\n move $s0, $v0\n print $s0\n";
}

const std::string write_x =
    "li $t0, 'x'\n sb $t0, ($gp)\n move $a0, $s0\n move $a1, $gp\n li $a2, 1\n sys 15\n sys 16\n";
const std::string show_file =
    "move $a0, $s0\n move $a1, $gp\n li $a2, 99\n sys 14\n move $a0, $gp\n sys 4\n";

size_t count_files(const fs::path& folder) {
  return std::distance(fs::directory_iterator(folder), {});
}

}  // namespace

TEST_CASE("a sandbox is the only folder that the program can reach") {
  const Scratch scratch;
  scratch.write("box/sub/data", "inside");
  scratch.write("box2/secret", "outside");
  fs::create_symlink("../box2", scratch.path("box/out"));
  fs::create_symlink("../box2/secret", scratch.path("box/link"));
  fs::create_symlink("../box2/new", scratch.path("box/dangling"));
  fs::create_symlink("sub/data", scratch.path("box/inner"));
  const auto run = [&](const std::string& source) {
    Guest guest{source};
    guest.options.sandbox = scratch.path("box");
    return guest.run();
  };

  for (const std::string& name :
       {std::string("sub/../sub/data"), std::string("inner"), scratch.path("box/sub/data")}) {
    CHECK(run(open(name, 0) + show_file).out == "3 inside");
  }
  run(open("made", 1) + write_x);
  CHECK(scratch.read("box/made") == "x");

  for (const std::string& name : std::vector<std::string>{
           "../box2/secret", scratch.path("box2/secret"), "link", "out/secret", "out/new",
           "dangling", "missing/../out/secret", "sub/../../box2/new", "..", ""}) {
    CAPTURE(name);
    for (const int flags : {0, 1, 9}) CHECK(run(open(name, flags)).out == "-1 ");
  }
  CHECK(scratch.read("box2/secret") == "outside");
  CHECK(count_files(scratch.path("box2")) == 1);
  CHECK(contains(run(open("link", 0)).err, "outside the sandbox"));
  CHECK(run(open("OUT/SECRET", 0)).err.empty());
}

TEST_CASE("private files can be read back, and never reach the disk") {
  const Scratch scratch;
  const std::string path = scratch.write("log", "old");
  Guest guest{open(path, 9) + write_x + open(scratch.path("./log"), 0) + show_file +
              open(scratch.path("missing/new"), 1)};
  guest.options.private_files = true;
  const Ran ran = guest.run();
  CHECK(ran.out == "3 3 oldx-1 ");
  CHECK(ran.files.size() == 1);
  CHECK(scratch.read("log") == "old");
}

TEST_CASE("a failed open points to a file of nearly that name") {
  const Scratch scratch;
  scratch.write("Maps/One.txt", "");
  scratch.write("src/words.txt", "");
  const auto hint = [&](const char* command, const std::string& name) {
    scratch.write("src/main.asm", ".data\nname: .asciiz \"" + name +
                                      "\"\n.text\nla $a0, name\nli $v0, 13\nsyscall");
    return run_marsc({command, "src/main.asm"}, {.folder = scratch.folder()}).err;
  };
  CHECK(hint("run", "maps/one.TXT") ==
        "note: the program could not open 'maps/one.TXT', but there is 'Maps/One.txt'; write its "
        "name as 'Maps/One.txt'\n");
  CHECK(contains(hint("run", "Maps\\\\One.txt"), "there is 'Maps/One.txt'"));
  CHECK(contains(hint("run", "Maps/One.txt\\n"), "there is 'Maps/One.txt'"));
  CHECK(hint("run", "words.txt").ends_with("'src/words.txt'; run with --working-dir 'src'\n"));
  CHECK(hint("run", "C:\\\\Users\\\\me\\\\words.txt")
            .ends_with("write its name as 'words.txt' and run with --working-dir 'src'\n"));
  CHECK(hint("run", "other.txt").empty());
  CHECK(hint("mars", "words.txt").empty());
}

TEST_CASE("relative names start in the working folder, which stays inside the sandbox") {
  const Scratch scratch;
  scratch.write("box/data/words", "here");
  Guest guest{open("words", 0) + show_file};
  guest.options.working_dir = scratch.path("box/data");
  CHECK(guest.run().out == "3 here");
  guest.options.sandbox = scratch.path("box");
  CHECK(guest.run().out == "3 here");
  guest.options.working_dir = scratch.folder();
  CHECK_THROWS_WITH(guest.run(), doctest::Contains("is outside the sandbox"));
}

TEST_CASE("an open that MARS refuses for its flags or its name says why, once") {
  const Scratch scratch;
  const std::string path = scratch.write("scores", "");
  const Ran flags = Guest{open(path, 0x241) + open(path, 0x241)}.run();
  CHECK(flags.out == "-1 -1 ");
  CHECK(flags.err == "note: the program could not open '" + path +
                         "' with the flags 0x241 in $a1: MARS takes only 0 (read), 1 (write) and 9 "
                         "(append)\n");
  CHECK(contains(Guest{open(path, 0) + open(path, 1)}.run().err, "has open already"));
}

TEST_CASE("a sandbox takes 1000 new files, and old ones any number of times") {
  const Scratch scratch;
  scratch.write("old", "");
  Guest guest{R"(
    again: andi $t0, $s0, 15
    srl $t1, $s0, 4
    andi $t1, $t1, 15
    srl $t2, $s0, 8
    addiu $t0, $t0, 'a'
    addiu $t1, $t1, 'a'
    addiu $t2, $t2, 'a'
    sb $t0, 0($gp)
    sb $t1, 1($gp)
    sb $t2, 2($gp)
    move $a0, $gp
    li $a1, 9
    sys 13
    li $a0, 3
    sys 16
    addiu $s0, $s0, 1
    blt $s0, 1200, again
    )" + open("old", 1)};
  guest.options.sandbox = scratch.folder();
  const Ran ran = guest.run();
  CHECK(count_files(scratch.folder()) == 1001);
  CHECK(ran.out == "3 ");
  CHECK(ran.err == "note: the program may create no more than 1000 files in the sandbox\n");
}

TEST_CASE("using the descriptor of a failed open is a clear error") {
  const Ran ran = Guest{open("/missing/file", 0) + "li $s0, 3\n" + show_file}.run();
  CHECK(contains(ran.message, "descriptor 3 belongs to '/missing/file'"));
}

TEST_CASE("an output file replaces the old one only when it is committed") {
  const Scratch scratch;
  const std::string path = scratch.write("out", "old");
  fs::create_symlink("out", scratch.path("link"));
  {
    runtime::OutputFile abandoned(path);
    abandoned.write(std::string(1 << 20, 'x'));
  }
  CHECK(scratch.read("out") == "old");
  runtime::write_file(scratch.path("link"), "new");
  CHECK(scratch.read("out") == "new");
  CHECK(count_files(scratch.folder()) == 2);
  CHECK_THROWS(runtime::write_file(scratch.path("missing/out"), ""));
  CHECK_THROWS(runtime::write_file(scratch.folder(), ""));
}

}  // namespace marsc::test
