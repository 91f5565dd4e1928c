// Each rule of the IR verifier refuses a module that breaks it.
#include <stdexcept>

#include "tests/backend/compiled.h"

namespace marsc::test {
namespace {

using namespace ir;
using Kind = Statement::Kind;
using Exit = Terminator::Kind;

constexpr Variable t0 = 8;
constexpr Variable temporary = var::first_temporary;

// Built by hand, so that no change to a pass can take a rule's subject away:
//   head: t0 = load t0; call leaf    loop: guard; branch to loop or end    end: exit
struct Subject {
  Subject() {
    const uint32_t start = program.entry;
    const Value leaf = values.word(start + 20);
    Function main{.name = "main"};
    main.add({.address = start,
              .steps = 2,
              .statements = {{.kind = Kind::Load, .checked = true, .target = t0, .a = word}},
              .terminator = {Exit::Call, leaf, {1}, start + 4},
              .is_entry = true});
    main.add({.address = start + 8,
              .steps = 2,
              .statements = {{.kind = Kind::Guard, .a = condition}},
              .terminator = {Exit::Branch, condition, {1, 2}},
              .tests_deadline = true});
    main.add({.address = start + 16,
              .steps = 1,
              .statements = {{.kind = Kind::Syscall, .service = isa::find_syscall(10)}}});
    for (Block& block : main.blocks) block.statements.front().pc = block.address;
    main.next_temporary = temporary + 1;
    module.functions = {main, {.name = "leaf"}};
    module.functions.back().add(
        {.address = start + 20, .steps = 1, .terminator = {Exit::Return, word}, .is_entry = true});
  }

  Function& main() { return module.functions.front(); }
  Block& head() { return main().blocks[0]; }
  Block& loop() { return main().blocks[1]; }
  Block& end() { return main().blocks[2]; }
  Statement& load() { return head().statements.front(); }
  Statement& guard() { return loop().statements.front(); }
  void assign(Variable target, Value value) {
    head().statements.push_back({.target = target, .a = value});
  }
  void store_table(std::vector<std::vector<TableEntry>> tables) {
    main().tables = std::move(tables);
    head().statements.push_back({.kind = Kind::StoreTable, .a = word});
  }

  std::string complaint() const {
    try {
      verify(module);
    } catch (const std::logic_error& error) {
      return error.what();
    }
    return {};
  }

  isa::Program program = assemble_text("nop\nnop\nnop\nnop\nnop\nnop");
  Module module{.program = &program, .observable = RegisterSet::all_guest()};
  ValuePool& values = *module.values;
  Value word = values.read(t0);
  Value single = values.read(var::single(0));
  Value condition = less(word, values.word(9));
};

struct Breach {
  std::string_view rule;  // some of its words
  void (*make)(Subject&);
};

// clang-format off
constexpr Breach breaches[] = {
    {"has a head",            [](Subject& s) { s.main().blocks.clear(); }},
    {"in order of address",   [](Subject& s) { std::swap(s.main(), s.module.functions.back()); }},
    {"successors of its kind",[](Subject& s) { s.loop().terminator.successors = {1}; }},
    {"successors of its kind",[](Subject& s) { s.loop().terminator.value = s.word; }},
    {"successors of its kind",[](Subject& s) { s.end().terminator.successors = {0}; }},
    {"block of the function", [](Subject& s) { s.loop().terminator.successors = {1, 3}; }},
    {"its return site",       [](Subject& s) { s.head().terminator.successors = {2}; }},
    {"only an exit halts",    [](Subject& s) { s.end().statements.clear(); }},
    {"different addresses",   [](Subject& s) { s.loop().terminator = {Exit::Return, s.word, {2, 2}}; }},

    {"statement has operands",[](Subject& s) { s.load().size = 8; }},
    {"statement has operands",[](Subject& s) { s.load().a = widen_signed(s.word); }},
    {"statement has operands",[](Subject& s) { s.guard().a = s.word; }},
    {"operation has operands",[](Subject& s) { s.assign(t0, make(Op::FloatAdd, s.word, s.word)); }},
    {"operation has operands",[](Subject& s) { s.assign(t0, low_word(s.single)); }},
    {"read as its own type",  [](Subject& s) { s.load().a = s.values.read(var::single(0), Type::I32); }},
    {"given its own type",    [](Subject& s) { s.assign(t0, s.single); }},
    {"singles or a double",   [](Subject& s) {
       s.assign(var::double_of(0), convert(Op::FloatResize, Type::F64, s.single)); }},

    {"assigned before",       [](Subject& s) {
       s.load().a = s.values.read(temporary);
       s.assign(temporary, s.word); }},
    {"assigned before",       [](Subject& s) {
       s.assign(temporary, s.word);
       s.loop().is_entry = true;
       s.guard().a = less(s.word, s.values.read(temporary)); }},
    {"read as its own type",  [](Subject& s) {
       s.assign(temporary, s.single);
       s.assign(t0, s.values.read(temporary)); }},
    {"assigned once",         [](Subject& s) { s.assign(temporary, s.word); s.assign(temporary, s.word); }},
    {"the function's own",    [](Subject& s) { s.assign(temporary + 1, s.word); }},

    {"of an instruction",     [](Subject& s) { s.load().pc = 0; }},
    {"numbered in order",     [](Subject& s) { s.load().step = 2; }},
    {"numbered in order",     [](Subject& s) {
       s.head().statements.push_back(s.load());
       s.load().step = 1; }},
    {"from a delay slot",     [](Subject& s) { s.guard().in_delay_slot = true; }},
    {"takes over only",       [](Subject& s) { s.guard().resume_needs = {var::scratch}; }},
    {"takes over only",       [](Subject& s) { s.loop().resume_needs = {var::scratch}; }},
    {"every register",        [](Subject& s) { s.module.precise = true; }},

    {"the head is an entry",  [](Subject& s) { s.head().is_entry = false; }},
    {"assumes nothing",       [](Subject& s) { s.loop().is_entry = s.loop().is_inlined = true; }},
    {"an entry reads only",   [](Subject& s) { s.assign(t0, s.values.read(var::scratch)); }},
    {"one entry at most",     [](Subject& s) { s.end().address += 4; s.end().is_entry = true; }},
    {"tests the deadline",    [](Subject& s) { s.loop().tests_deadline = false; }},
    {"through its guard",     [](Subject& s) { s.loop().version = Version::Fast; }},
    {"looks ahead",           [](Subject& s) { s.guard().a = make(Op::StepsFit, widen_signed(s.word)); }},
    {"a table exists",        [](Subject& s) { s.store_table({}); }},
    {"in order and apart",    [](Subject& s) { s.store_table({{{0, 1}, {2, 1}}}); }},
};
// clang-format on

TEST_CASE("the verifier names the rule that a module breaks") {
  REQUIRE(Subject().complaint() == "");
  for (const Breach& breach : breaches) {
    Subject subject;
    breach.make(subject);
    const std::string complaint = subject.complaint();
    INFO("expected '", std::string(breach.rule), "' in '", complaint, "'");
    CHECK(complaint.find(breach.rule) != std::string::npos);
  }
}

}  // namespace
}  // namespace marsc::test
