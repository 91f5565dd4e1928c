// The terminal is given back on every signal that can be caught, and taken again after a stop.
#include <doctest/doctest.h>

#include <csignal>

#include "tests/hosts/game.h"
#include "tests/hosts/pseudo_terminal.h"

namespace marsc::test {
namespace {

// Runs the painter as a job, and then the script. Unlike bash, dash does not mend the terminal's
// settings itself.
class Job : public PseudoTerminal {
 public:
  explicit Job(const std::string& script)
      : PseudoTerminal({"dash", "-mc", "\"$0\"; echo stopped; " + script, painter().binary()}) {
    REQUIRE(shows_pixel(0, 0, corner));
    group_ = foreground_job();
    REQUIRE(group_ > 1);
  }

  void send(int signal) const { kill(-group_, signal); }

  void check_resumes() {
    CHECK(shows_pixel(0, 0, corner));
    CHECK(eventually([this] { return is_raw(); }));
    type("q");
    CHECK(status() == 0);
    CHECK(is_restored());
  }

 private:
  pid_t group_ = 0;
};

void check_ends_by(std::initializer_list<int> signals) {
  PseudoTerminal terminal({"sh", "-c", "ulimit -c 0; exec \"$0\"", painter().binary()});
  REQUIRE(terminal.shows_pixel(0, 0, corner));
  for (const int signal : signals) terminal.signal(signal);
  const int ended_by = terminal.status() - 128;
  CHECK((ended_by == *signals.begin() || ended_by == *std::rbegin(signals)));
  CHECK(terminal.is_restored());
}

}  // namespace

TEST_CASE("a crash restores the terminal") {
  for (const int signal : {SIGSEGV, SIGBUS, SIGABRT, SIGFPE, SIGILL, SIGTRAP, SIGSYS}) {
    CAPTURE(signal);
    check_ends_by({signal});
  }
}

TEST_CASE("so does every other signal that would end the process") {
  for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGUSR1, SIGUSR2, SIGALRM, SIGTERM, SIGSTKFLT,
                           SIGXCPU, SIGVTALRM, SIGPROF, SIGIO, SIGPWR, SIGRTMIN, SIGRTMAX}) {
    CAPTURE(signal);
    check_ends_by({signal});
  }
}

TEST_CASE("a second signal does not leave the terminal raw") {
  check_ends_by({SIGINT, SIGINT, SIGINT});
  check_ends_by({SIGTERM, SIGHUP});
  check_ends_by({SIGTERM, SIGABRT});
}

TEST_CASE("a stopped game gives the terminal back, and resumes with its picture") {
  for (const int signal : {SIGTSTP, SIGTTIN, SIGTTOU}) {
    CAPTURE(signal);
    Job job("read line; fg");
    signal == SIGTSTP ? job.type("\x1a") : job.send(signal);
    REQUIRE(job.prints("stopped"));
    CHECK(job.is_restored());
    job.type("\n");
    job.check_resumes();
  }
}

TEST_CASE("after SIGSTOP, a game takes the terminal again from a shell that mended it") {
  Job job("stty sane; printf '\\033[2J'; echo mended; read line; fg");
  job.send(SIGSTOP);
  REQUIRE(job.prints("mended"));
  job.type("\n");
  job.check_resumes();
}

TEST_CASE("a game in the background leaves the terminal to the shell") {
  Job job("bg; read line; echo \"got $line\"; read line; fg");
  job.type("\x1a");
  REQUIRE(job.prints("stopped"));
  job.type("word\n");
  CHECK(job.prints("got word"));
  CHECK(job.is_restored());
  job.type("\n");
  job.check_resumes();
}

TEST_CASE("a stopped game can be killed") {
  Job job("kill %1; bg; wait %1; echo \"status $?\"");
  job.type("\x1a");
  CHECK(job.prints("status 143"));
  CHECK(job.is_restored());
}

}  // namespace marsc::test
