// Sources on a real disk: links, pipes and --sandbox.
#include "driver/disk_files.h"

#include <doctest/doctest.h>
#include <sys/stat.h>

#include "tests/frontend/assembled.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace marsc::test {
namespace {

namespace fs = std::filesystem;
using frontend::Problem;
using Paths = std::vector<std::string>;

// `box` is the sandbox. `boxed` lies beside it, and an error would quote its file.
class Yard : public Scratch {
 public:
  Yard() {
    write("boxed/secret.asm", "private words");
    write("box/lib/shared.asm", "nop");
  }

  void link(std::string_view name, const std::string& target) const {
    fs::create_symlink(target, path(name));
  }

  Assembled assemble(Paths sources, const frontend::Options& options = {}) const {
    for (std::string& source : sources) source = path(source);
    return assemble_files(driver::DiskFiles(path("box"), sources), sources, options);
  }
};

void check_refused(const Assembled& assembled, Problem problem) {
  INFO(assembled.messages);
  CHECK_FALSE(assembled.program);
  CHECK(assembled.has(problem));
  CHECK_FALSE(assembled.says("private"));
  CHECK_FALSE(assembled.says("No such file"));
}

TEST_CASE("a sandbox confines .include to itself and the sources' own folders") {
  const Yard yard;
  yard.write("work/lib/own.asm", "nop");
  yard.link("work/link.asm", "../boxed/secret.asm");
  yard.link("box/door", "../boxed");
  yard.link("box/dangling.asm", "../boxed/absent.asm");
  const auto include = [&](const std::string& name) {
    yard.write("work/main.asm", ".include \"" + name + "\"");
    return yard.assemble({"work/main.asm"});
  };
  CHECK(include("lib/own.asm").program);
  CHECK(include("../box/lib/shared.asm").program);
  CHECK(include(R"(..\box\LIB\Shared.asm)").program);
  for (const std::string& name :
       Paths{"../boxed/secret.asm", R"(..\BOXED\secret.asm)", yard.path("boxed/secret.asm"),
             "link.asm", "LINK.asm", "../box/door/secret.asm", R"(..\box\Door\secret.asm)",
             "../box/door/../boxed/secret.asm", "../box/dangling.asm", "../boxed/absent.asm"}) {
    check_refused(include(name), Problem::IncludeOutside);
  }
}

TEST_CASE("a named source that a link takes out of the sandbox is refused unread") {
  const Yard yard;
  yard.link("box/relative.asm", "../boxed/secret.asm");
  yard.link("box/absolute.asm", yard.path("boxed/secret.asm"));
  yard.link("box/chain.asm", "lib/../relative.asm");
  yard.link("box/door", "../boxed");
  yard.link("box/dangling.asm", "../boxed/absent.asm");
  yard.link("alias", "box");
  fs::create_directory(yard.path("work"));
  yard.link("work/file.asm", "../boxed/secret.asm");
  yard.link("work/folder.asm", "../boxed");
  for (const char* source : {"box", "box/relative.asm", "box/absolute.asm", "box/chain.asm",
                             "box/dangling.asm", "box/door", "box/door/", "box/door/secret.asm",
                             "box/door/../boxed/secret.asm", "box/lib/../relative.asm",
                             "alias/door/secret.asm", "work", "work/file.asm", "work/folder.asm"}) {
    INFO(std::string(source));
    check_refused(yard.assemble({source}), Problem::SourceOutside);
  }
  check_refused(yard.assemble({"box/door/secret.asm"}, {.project = true}), Problem::SourceOutside);

  yard.write("box/main.asm", "nop");
  check_refused(yard.assemble({"box/main.asm"}, {.project = true}), Problem::SourceOutside);
  // A grader's own file does not open its folder to the submission's links.
  yard.write("harness.asm", "nop");
  check_refused(yard.assemble({"harness.asm", "box/relative.asm"}), Problem::SourceOutside);
}

TEST_CASE("links that stay in the sandbox, and sources that the user names beside it, are read") {
  const Yard yard;
  yard.link("box/main.asm", "shelf/shared.asm");
  yard.link("box/shelf", yard.path("box/lib"));
  yard.link("alias", "box");
  yard.write("work/main.asm", "nop");
  for (const char* source : {"box", "alias", "box/shelf", "work", "box/../work/main.asm"}) {
    INFO(std::string(source));
    CHECK(yard.assemble({source}).code() == Paths{"nop"});
  }
  yard.link("box/loop.asm", "loop.asm");
  CHECK(yard.assemble({"box/loop.asm"}).says("Too many levels of symbolic links"));
}

TEST_CASE("every command with a sandbox keeps its sources to it") {
  const Yard yard;
  yard.link("box/main.asm", "../boxed/secret.asm");
  for (const Paths& arguments :
       {Paths{"run", "box", "--sandbox", "box"}, Paths{"diff", "box/main.asm", "--sandbox", "box/"},
        Paths{"bench", "box", "--sandbox", "./box"}, Paths{"mars", "me", "ae2", "box/main.asm"}}) {
    const Finished finished =
        run_marsc(arguments, {.folder = yard.folder(), .environment = {"MARSC_SANDBOX=box"}});
    INFO(finished.err);
    CHECK(finished.status == 2);
    CHECK(finished.err.find("leads out of the sandbox") != std::string::npos);
    CHECK(finished.err.find("private") == std::string::npos);
  }
}

TEST_CASE("a source may be a pipe, even with a sandbox, and an endless one is refused") {
  const Yard yard;
  const auto piped = [&](const std::string& writer, const std::string& command) {
    return run_process({"sh", "-c", writer + " | \"$0\" " + command + " /dev/stdin", MARSC_BINARY},
                       {.folder = yard.folder()});
  };
  CHECK(piped("printf 'li $a0 7\\nli $v0 1\\nsyscall'", "run --sandbox box").out == "7");
  const Finished endless = piped("yes nop", "check");
  CHECK(endless.status == 2);
  CHECK(endless.err.find("over the limit") != std::string::npos);
  CHECK(assemble_files(driver::DiskFiles(), {"/dev/zero"}).has(Problem::NotText));
}

TEST_CASE("including a pipe is refused without waiting for a writer") {
  const Yard yard;
  REQUIRE(mkfifo(yard.path("box/pipe").c_str(), 0600) == 0);
  yard.write("box/main.asm", ".include \"pipe\"");
  CHECK(yard.assemble({"box/main.asm"}).says("it is not a regular file"));
}

}  // namespace
}  // namespace marsc::test
