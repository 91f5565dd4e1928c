// Plants each kind of mistake at every place in the five games that takes it, by changing
// instructions. Which line is the right one is worked out here, without the checks.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include <filesystem>
#include <map>
#include <set>

#include "driver/disk_files.h"
#include "frontend/assemble.h"
#include "inspect/checks/certain.h"
#include "inspect/checks/checker.h"
#include "isa/register_use.h"
#include "runtime/devices/bitmap.h"
#include "runtime/explain/flow/graph.h"
#include "runtime/explain/words.h"
#include "tests/runtime/scripted_world.h"
#include "tests/support/scratch.h"

namespace marsc::test {
namespace {

using inspect::Mistake;
using isa::Instruction;
using isa::Op;
using isa::Statement;
namespace flow = runtime::flow;
namespace reg = isa::reg;
using Places = std::set<uint32_t>;  // the addresses of statements

constexpr uint8_t t0 = 8, s0 = 16, s7 = 23, k0 = 26;
constexpr uint32_t most_statements = 4096;

struct Game {
  explicit Game(const std::string& name) {
    const std::filesystem::path folder = source_path("asm-games/" + name);
    program = *frontend::assemble(driver::DiskFiles(), {folder}).program;
    for (const auto& file : std::filesystem::directory_iterator(folder)) {
      if (file.path().extension() == ".txt") world.files[file.path().filename()] = read_file(file);
      if (file.path().filename() == "demo.input") world.input = read_file(file);
    }
  }

  isa::Program program;
  ScriptedWorld world;
  runtime::KeyScript keys = runtime::parse_key_script("0 s\n60 k\n90 d\n", "keys");
  runtime::Limits limits = {.frames = 12};
};

struct Play {
  Play(const Game& game, const isa::Program& program)
      : world(game.world), session(program, {.script = &game.keys, .limits = game.limits}, world) {
    world.on_frame = [this, &program] {
      world.output +=
          std::to_string(runtime::Bitmap(session.machine().memory, program.display).crc());
    };
  }
  std::string behaviour() const {
    return fmt::format("{} {}", world.output, static_cast<int>(session.progress().ending));
  }

  ScriptedWorld world;
  runtime::Session session;
};

// Which statements ran, and the data that each touched: by its label's address, or the display's.
struct Census : runtime::Observer {
  explicit Census(const isa::Program& program) : program(program) {}

  bool before(const runtime::Machine& machine, const Instruction& /*instruction*/) override {
    pc = machine.pc;
    ran[pc / 4 % most_statements] = true;
    return true;
  }
  void on_load(uint32_t address, uint32_t /*size*/) override { touch(address); }
  void on_store(uint32_t address, uint32_t /*size*/, uint32_t /*value*/) override {
    touch(address);
  }
  void touch(uint32_t address) {
    isa::AddressRange& range = latest[pc / 4 % most_statements];
    if (address >= layout.heap_base || range.contains(address)) return;
    if (address < layout.data_base) {
      const isa::AddressRange display = {program.display.base,
                                         program.display.base + 4 * program.display.units() - 1};
      range = display.contains(address) ? display : isa::AddressRange{address, address};
      touched.emplace(pc, display.contains(address) ? display.first : 0);
      return;
    }
    const auto next = std::ranges::upper_bound(program.symbols, address, {}, &isa::Symbol::address);
    range = {next[-1].address, next != program.symbols.end() ? next->address - 1 : ~0U};
    touched.emplace(pc, range.first);
  }

  const isa::Program& program;
  const isa::MemoryLayout& layout = program.layout();
  uint32_t pc = 0;
  isa::AddressRange latest[most_statements] = {};  // by statement, to save looking
  bool ran[most_statements] = {};
  std::set<std::pair<uint32_t, uint32_t>> touched;
};

// Stops when the registers are again as they were.
struct Recurrence : runtime::Observer {
  explicit Recurrence(const runtime::Machine& machine)
      : pc(machine.pc), registers(machine.registers()) {}
  bool before(const runtime::Machine& machine, const Instruction& /*instruction*/) override {
    return machine.pc != pc || machine.registers() != registers;
  }

  uint32_t pc;
  abi::Registers registers;
};

struct Score {
  int harmful = 0;
  int reported = 0;
  std::string missed;
};
using Scores = std::map<Mistake, Score>;

class Planter {
 public:
  Planter(const std::string& name, Scores& scores)
      : game_(name), graph_(game_.program, true), census_(game_.program), scores_(scores) {
    Play play(game_, game_.program);
    play.session.advance(runtime::unlimited, census_);
    behaviour_ = play.behaviour();
    game_.limits.steps = play.session.machine().steps * 3 / 2 + 50'000;
  }

  void plant_all() {
    for (const flow::Routine& routine : graph_.routines()) {
      body_.clear();
      for (const auto& [block, state] : routine.states) {
        for (const auto* s = graph_.blocks()[block].first; s != graph_.blocks()[block].end; ++s) {
          if (census_.ran[index_of(*s)]) body_.push_back(s);
        }
      }
      if (routine.kind == flow::Routine::Kind::Called) plant_in_routine();
    }
    for (const Statement& statement : game_.program.text) {
      if (!census_.ran[index_of(statement)]) continue;
      test_unset_register(statement);
      drop_step_of_loop(statement);
      enlarge_constant(statement);
    }
  }

 private:
  using Edits = std::map<const Statement*, Instruction>;

  size_t index_of(const Statement& statement) const {
    return &statement - game_.program.text.data();
  }
  static bool pops(const Instruction& i, uint8_t r) {
    return i.op == Op::Lw && i.s == reg::sp && i.t == r;
  }
  static bool pushes(const Instruction& i, uint8_t r) {
    return i.op == Op::Sw && i.s == reg::sp && i.t == r;
  }
  static bool adds_constant(const Instruction& i) {
    return (i.op == Op::Addi || i.op == Op::Addiu) && i.immediate != 0;
  }
  Places where(auto holds) const {
    Places places;
    for (const Statement* statement : body_) {
      if (holds(statement->instruction)) places.insert(statement->address);
    }
    return places;
  }

  void plant_in_routine() {
    for (const Statement* statement : body_) {
      const Instruction& i = statement->instruction;
      if (pops(i, reg::ra)) plant(Mistake::ReturnAddress, {{statement, {}}}, where(flow::is_call));
      if (adds_constant(i) && i.t == reg::sp && i.immediate > 0) {
        for (const int amount : {0, i.immediate - 4, i.immediate + 4}) {
          plant(Mistake::StackPointer, {{statement, {i.op, 0, i.s, i.t, amount}}},
                {statement->address + 4});
        }
      }
    }
    for (uint8_t r = s0; r <= s7; ++r) {
      if (where([r](const Instruction& i) { return pops(i, r); }).empty()) continue;
      leave_unsaved(r);
      for (uint8_t temporary = t0; temporary < t0 + 3; ++temporary) use_temporary(r, temporary);
    }
  }

  Edits without_saving(uint8_t r) const {
    Edits edits;
    for (const Statement* statement : body_) {
      if (pops(statement->instruction, r) || pushes(statement->instruction, r))
        edits[statement] = {};
    }
    return edits;
  }

  void leave_unsaved(uint8_t r) {
    const Places writes = where([r](const Instruction& i) { return isa::writes(i).test(r); });
    plant(Mistake::SavedRegister, without_saving(r), {*writes.begin()});
  }

  void use_temporary(uint8_t r, uint8_t temporary) {
    if (!where([&](const Instruction& i) { return isa::writes(i).test(temporary); }).empty())
      return;
    Edits edits = without_saving(r);
    for (const Statement* statement : body_) {
      Instruction i = statement->instruction;
      for (uint8_t* field : {&i.d, &i.s, &i.t}) {
        if (*field == r) *field = temporary;
      }
      edits.emplace(statement, i);
    }
    plant(Mistake::LostTemporary, edits,
          where([r](const Instruction& i) { return isa::reads(i).test(r); }));
  }

  // In a branch or an address, whichever of the line's instructions reads it.
  void test_unset_register(const Statement& statement) {
    const Statement* last = &statement;
    while (last != &game_.program.text.back() && last[1].part != 0) ++last;
    const isa::Form& form = isa::form_of(last->instruction.op);
    Instruction i = statement.instruction;
    if (!form.has(isa::Operand::Base) && !form.has(isa::Operand::BranchTarget)) return;
    uint8_t& operand =
        i.s > reg::at || form.has(isa::Operand::Base) == (last == &statement) ? i.s : i.t;
    if (operand <= reg::at || operand == reg::sp || !isa::reads(i)[operand]) return;
    if (index_of(statement) % 3 != 0) return;  // there are hundreds
    operand = k0;
    plant(Mistake::Unset, {{&statement, i}}, {last->address});
  }

  // It counts as this kind of mistake only if the game then hangs and its registers repeat. Where
  // another counter runs away, they do not.
  void drop_step_of_loop(const Statement& statement) {
    const Instruction& i = statement.instruction;
    if (!adds_constant(i) || i.s != i.t || i.s == reg::sp) return;
    Places jumps;
    for (const Statement& jump : game_.program.text) {
      const bool goes_back = flow::names_target(jump.instruction) &&
                             !flow::is_call(jump.instruction) &&
                             jump.instruction.target() <= jump.address;
      if (goes_back && jump.source.file == statement.source.file &&
          jump.instruction.target() <= statement.address && jump.address >= statement.address) {
        jumps.insert(jump.address);
      }
    }
    const isa::Program program = edited({{&statement, {}}});
    Play play(game_, program);
    play.session.advance(game_.limits.steps - 20'000);
    if (play.session.progress().ended) return;
    const size_t printed = play.world.output.size();
    Recurrence recurrence(play.session.machine());
    play.session.advance(1);
    const bool hangs =
        play.session.advance(runtime::unlimited, recurrence) == runtime::Status::Running &&
        play.world.output.size() == printed;
    if (hangs && !jumps.empty()) plant(Mistake::EndlessLoop, {{&statement, {}}}, jumps);
  }

  // A bound, a stride or a scale. It counts only if some access then leaves what it used to touch.
  void enlarge_constant(const Statement& statement) {
    Instruction i = statement.instruction;
    if (i.op == Op::Ori && i.target() == game_.program.display.base % 0x10000) {
      for (const int rows : {-12, -3, -1, 1, 3, 12, 30}) {
        i.immediate = statement.instruction.immediate + 4 * rows * game_.program.display.columns();
        // The pointer must still be made from the display's address, so the `lui` has to go.
        plant_stray({{&statement - 1, {}},
                     {&statement, {Op::Addiu, 0, reg::gp, i.t, i.immediate - 0x8000}}});
      }
    } else if ((adds_constant(i) && i.s != reg::sp && i.t != reg::v0) || i.op == Op::Slti ||
               i.op == Op::Sltiu || i.op == Op::Sll) {
      i.immediate += i.op != Op::Sll && i.immediate % 4 == 0 ? 4 : 1;
      plant_stray({{&statement, i}});
    }
  }

  void plant_stray(const Edits& edits) {
    const isa::Program program = edited(edits);
    Census census(program);
    Play(game_, program).session.advance(runtime::unlimited, census);
    Places off_display, overruns;
    for (const auto& [pc, data] : census.touched) {
      if (data == 0) {
        if (census_.touched.contains({pc, program.display.base})) off_display.insert(pc);
      } else if (data_touched_by(pc) == 1 && data > census_.touched.lower_bound({pc, 0})->second &&
                 program.statement_at(pc)->source.file ==
                     runtime::line_of(*edits.begin()->first).file) {
        // Code in other files may just have been handed other data.
        overruns.insert(pc);
      }
    }
    if (!off_display.empty()) plant(Mistake::OffDisplay, edits, off_display);
    if (!overruns.empty()) plant(Mistake::Overrun, edits, overruns);
  }
  std::ptrdiff_t data_touched_by(uint32_t pc) const {
    return std::distance(census_.touched.lower_bound({pc, 0}),
                         census_.touched.lower_bound({pc + 4, 0}));
  }

  isa::Program edited(const Edits& edits) const {
    isa::Program program = game_.program;
    for (const auto& [statement, i] : edits) program.text[index_of(*statement)].instruction = i;
    return program;
  }

  bool is_harmful(const isa::Program& program) const {
    Play play(game_, program);
    play.session.advance(runtime::unlimited);
    return play.behaviour() != behaviour_;
  }

  void plant(Mistake kind, const Edits& edits, const Places& right) {
    const isa::Program program = edited(edits);
    if (!is_harmful(program)) return;
    Play play(game_, program);
    inspect::Checker checker(program, {});
    const auto is_right = [&](const inspect::Finding& finding) {
      return finding.kind == kind && right.contains(finding.statement->address);
    };
    for (bool goes_on = true; goes_on && std::ranges::none_of(checker.findings(), is_right);) {
      goes_on = play.session.advance(20'000, checker) != runtime::Status::Ended;
    }
    Score& score = scores_[kind];
    ++score.harmful;
    if (std::ranges::any_of(checker.findings(), is_right)) return void(++score.reported);
    const isa::SourceLine line = runtime::line_of(*edits.rbegin()->first);
    score.missed += fmt::format("\n{}:{}", program.files[line.file].path, line.line);
    for (const inspect::Finding& finding : checker.findings()) {
      score.missed += fmt::format(", not {} at {}", name_of(finding.kind), finding.line().line);
    }
  }

  Game game_;
  flow::Graph graph_;
  Census census_;
  Scores& scores_;
  std::string behaviour_;
  std::vector<const Statement*> body_;  // what ran of the routine at hand
};

constexpr std::array games = {"doodle-jump", "matchsticks", "multiplication", "squared-x",
                              "wordle"};

}  // namespace

TEST_CASE("the games have no mistake") {
  for (const std::string name : games) {
    CAPTURE(name);
    Game game(name);
    game.limits.frames = 2000;
    game.keys = runtime::parse_key_script(read_file(source_path("asm-games/doodle-jump/demo.keys")),
                                          "demo.keys");
    Play play(game, game.program);
    inspect::Checker checker(game.program, {});
    inspect::run_checked(play.session, checker);
    CHECK(play.session.machine().steps > 3000);
    CHECK(checker.findings().empty());
    CHECK(inspect::find_certain_mistakes(game.program).empty());
  }
}

TEST_CASE("nine in ten of the planted mistakes that change a game are reported at their line") {
  Scores scores;
  for (const char* name : games) Planter(name, scores).plant_all();
  CHECK(scores.size() == inspect::mistake_names.size());
  for (const auto& [kind, score] : scores) {
    MESSAGE(
        fmt::format("{}: {} of {}{}", name_of(kind), score.reported, score.harmful, score.missed));
    CHECK(score.harmful >= 15);
    CHECK(score.reported * 10 >= score.harmful * 9);
  }
}

}  // namespace marsc::test
