// `marsc mars`: stands in for `java -jar Mars.jar` in a grading script, which depends on every byte
// that MARS prints. The banner and messages are MARS's words (Sanderson and Vollmar, MIT).
#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "driver/disk_files.h"
#include "driver/engine.h"
#include "driver/mars/displays.h"
#include "driver/mars/dumps.h"
#include "frontend/assemble.h"
#include "frontend/diagnostics/render.h"
#include "runtime/entry/command_line.h"
#include "runtime/os/flat_storage.h"
#include "runtime/os/standard_streams.h"
#include "support/printable.h"

namespace marsc::driver {
namespace mars {
namespace {

constexpr std::string_view banner =
    "MARS 4.5  Copyright 2003-2014 Pete Sanderson and Kenneth Vollmar\n\n";
constexpr std::string_view failed = "\nProcessing terminated due to errors.\n";

constexpr std::string_view help = R"(Usage: marsc mars [OPTION...] FILE... [pa ARGUMENT...]

Stands in for 'java -jar Mars.jar'. Options are bare words, in any order and either letter case.

Assembling:
  a            assemble, but do not run
  p            also assemble the other .asm and .s files in the first file's folder
  sm           start at the global label main
  db           delayed branching
  smc          self-modifying code
  np, ne       no pseudo-instructions
  we           warnings are errors
  mc LAYOUT    Default, CompactDataAtZero or CompactTextAtZero

Running:
  N            stop after N steps (0 to 31 name registers instead)
  pa ...       give the program all the words that follow
  aeN, seN     exit with status N after an assembly error, or a run-time error; by default 0

Output:
  nc           no copyright banner
  me           send messages to standard error, not standard output
  ic           count the instructions run
  $t0, f12, 8  show a register afterwards
  LOW-HIGH     show memory afterwards, from one word-aligned address to another
  hex, dec, ascii   how values are shown
  b            show values without names or addresses
  dump SEGMENT FORMAT FILE
               save .text, .data or LOW-HIGH as HexText, BinaryText, AsciiText, Binary, HEX or
               SegmentWindow

Environment:
  MARSC_ENGINE                 auto (the default), native or interpreter
  MARSC_SANDBOX, MARSC_WORKING_DIR, MARSC_TIMEOUT, MARSC_MAX_OUTPUT, MARSC_REPORT
                               as the options of those names of 'marsc run'
)";

// MARS names the file that was assembled, even for a line that it included. Of an expansion, only
// the first instruction remembers its line in a macro (ErrorMessage).
std::string place_of(const isa::Program& program, const isa::Statement& statement) {
  uint32_t file = statement.source.file;
  while (program.files[file].included_at.line != 0) file = program.files[file].included_at.file;
  std::string line = std::to_string(statement.source.line);
  if (statement.macro_call.line != 0) {
    line = std::to_string(statement.macro_call.line) + (statement.part == 0 ? "->" + line : "");
  }
  return fmt::format("{} line {}", printable(program.files[file].path), line);
}

std::string describe_fault(const isa::Program& program, const runtime::Outcome& outcome) {
  const runtime::Fault& fault = outcome.fault;
  if (fault.kind == runtime::FaultKind::BadJump) {
    return fmt::format("Error in : {}\n{}", fault.mars_message, failed);
  }
  const isa::Statement* statement = program.statement_at(fault.pc);
  const bool as_assembled =
      statement != nullptr && outcome.machine->word_at(fault.pc) == statement->word();
  return fmt::format("Error in {}: Runtime exception at {:#010x}: {}\n{}",
                     as_assembled ? place_of(program, *statement) : "", fault.pc,
                     fault.mars_message, failed);
}

Engine engine_from_environment() {
  constexpr const char* variable = "MARSC_ENGINE";
  const char* name = std::getenv(variable);
  return name == nullptr || *name == '\0' ? Engine::Auto : parse_engine(name, variable);
}

class Session {
 public:
  explicit Session(const Arguments& arguments)
      : request_(read_request(arguments)), out_(request_.messages_to_stderr ? stderr : stdout) {
    run_options_.as_mars = true;
    runtime::read_environment(run_options_);
  }

  int carry_out() {
    if (!request_.no_banner) say(banner);
    say(request_.complaints);
    // MARS gives 0, which lets a script with a mistyped file name seem to succeed.
    if (!request_.valid) return usage_error_status;
    if (request_.debug) fmt::print(stderr, "marsc: there is no debug trace; 'd' is ignored\n");

    int status = 0;
    if (!request_.files.empty()) status = assemble();
    if (assembly_.program && !request_.assemble_only) status = run(*assembly_.program);
    if (!request_.dumps.empty()) dump();
    return status;
  }

 private:
  int assemble() {
    frontend::Options& options = request_.assembly;
    options.keep_index = false;
    options.keep_listing = std::ranges::any_of(request_.dumps, needs_listing);
    const DiskFiles files(run_options_.sandbox, request_.files);
    assembly_ = frontend::assemble(files, request_.files, options);
    if (assembly_.diagnostics.empty()) return 0;
    say(frontend::render_as_mars(assembly_.diagnostics));
    say(assembly_.program ? "\n" : failed);
    return assembly_.program ? 0 : request_.assembly_error_status;
  }

  int run(const isa::Program& program) {
    run_options_.arguments = request_.program_arguments;
    if (request_.step_limit > 0) run_options_.max_steps = request_.step_limit;
    run_options_.count_fetches = request_.count_instructions;
    run_options_.track_writes = !request_.dumps.empty();
    const runtime::Outcome outcome =
        run_on({.engine = engine_, .precise = !request_.registers.empty()}, program, run_options_);
    machine_ = outcome.machine;

    int status = runtime::conclude(program, run_options_, outcome);
    if (outcome.ending == runtime::Ending::WriteFailed && out_ == stdout) return status;
    if (outcome.ending == runtime::Ending::Fault) {
      say(describe_fault(program, outcome));
      status = request_.run_error_status;
    } else if (outcome.ending == runtime::Ending::StepLimit) {
      say(fmt::format("\nProgram terminated when maximum step limit {} reached.\n",
                      request_.step_limit));
      status = 0;
    }
    if (request_.count_instructions) say(fmt::format("\n{}\n", outcome.fetches));
    say("\n");
    show_registers(out_, request_, *machine_);
    show_memory(out_, request_, *machine_);
    say({});
    return status;
  }

  void dump() {
    isa::Program nothing;
    nothing.settings = request_.assembly.settings;
    const isa::Program& program = assembly_.program ? *assembly_.program : nothing;
    if (!machine_)
      machine_ = std::make_shared<runtime::Machine>(
          program, runtime::flat_storage(program.layout(), /*track_writes=*/true));
    for (const Dump& wanted : request_.dumps) {
      say(write_dump(wanted, {program, assembly_.listing, *machine_}));
    }
  }

  // Flushes, since the program and the dumps may write to the same place by other means.
  void say(std::string_view text) {
    fmt::print(out_, "{}", text);
    runtime::flush_standard_output();
  }

  Request request_;
  std::FILE* out_;
  Engine engine_ = engine_from_environment();
  runtime::RunOptions run_options_;
  frontend::Assembly assembly_;
  std::shared_ptr<const runtime::Machine> machine_;
};

}  // namespace
}  // namespace mars

int mars_command(const Arguments& arguments) {
  if (arguments.empty()) {
    fmt::print(stderr, "{}", mars::help);
    return usage_error_status;
  }
  const std::string& first = arguments.front();
  if (arguments.size() == 1 && (first == "h" || first == "-h" || first == "--help")) {
    fmt::print("{}", mars::help);
    return 0;
  }
  return mars::Session(arguments).carry_out();
}

}  // namespace marsc::driver
