// The comparison behind `marsc diff` finds, and places, each kind of planted miscompile.
#include "driver/compare/verdict.h"
#include "backend/llvm/compile.h"
#include "tests/driver/helpers.h"

namespace marsc::test {
namespace {

using Kind = driver::Difference::Kind;

// Forty frames. Only the thirtieth runs the part between `rare` and `usual`.
constexpr std::string_view game = R"(        .data
name:   .asciiz "saved.txt"
note:   .asciiz "abc"
total:  .word 0, 0
        .text
frame:  addiu $s0, $s0, 1
        bne   $s0, 30, usual
rare:   addiu $t1, $zero, 255
        sw    $t1, 132($gp)
        addiu $a0, $zero, 7
        addiu $v0, $zero, 1
        syscall
        addiu $t2, $s0, 100
        sw    $t2, total
        addiu $t9, $zero, 5
        la    $a0, name
        addiu $a1, $zero, 1
        addiu $v0, $zero, 13
        syscall
        move  $a0, $v0
        la    $a1, note
        addiu $a2, $zero, 3
        addiu $v0, $zero, 15
        syscall
usual:  addiu $a0, $zero, 20
        addiu $v0, $zero, 32
        syscall
        blt   $s0, 40, frame
        addiu $a0, $zero, 0
        addiu $v0, $zero, 17
        syscall
)";

constexpr driver::Limits limits{.frames = 100, .steps = 100'000};

struct Finding {
  std::optional<driver::Disagreement> disagreement;
  uint32_t line = 0;
  std::string text = {};
};

// The code is compiled from `source` with `right` changed to `wrong`, and then through `tamper`.
Finding plant(std::string_view source, std::string_view right, std::string_view wrong,
              const backend::Options& options = {},
              const std::function<void(ir::Module&)>& tamper = {}) {
  const Scratch scratch;
  const isa::Program program = assemble_path(scratch.write("game.asm", source));
  const isa::Program altered = assemble_path(scratch.write(
      "altered.asm", std::string(source).replace(source.find(right), right.size(), wrong)));
  ir::Module module = backend::translate(altered, options);
  if (tamper) tamper(module);
  const backend::LoadedCode loaded(backend::compile(module, options.code));

  const auto scenario =
      driver::make_scenario(program, {.sandbox = scratch.folder()}, nullptr, limits);
  const driver::Contender native[] = {
      {"native", driver::transcribe(program, scenario.run_options(), &loaded.code()),
       &loaded.code()}};
  CHECK(native->transcript.outcome->interpreted_share() < 1);
  Finding finding{judge(scenario, driver::transcribe(program, scenario.run_options()), native)};
  CHECK(!std::filesystem::exists(scratch.path("saved.txt")));
  if (!finding.disagreement) return finding;
  REQUIRE(finding.disagreement->divergence);
  finding.line = program.statement_at(finding.disagreement->divergence->pc)->source.line;
  finding.text = describe(program, *finding.disagreement);
  return finding;
}

void check_finds(const Finding& finding, Kind kind, uint64_t frame, uint32_t line) {
  REQUIRE(finding.disagreement);
  CAPTURE(finding.text);
  CHECK(finding.disagreement->difference.kind == kind);
  CHECK(finding.disagreement->divergence->frame == frame);
  CHECK(finding.line == line);
}

TEST_CASE("sound code agrees") {
  CHECK(!plant(game, "", "").disagreement);
  CHECK(!plant(game, "", "", {.precise = true}).disagreement);
}

TEST_CASE("a wrong picture is traced to its store") {
  const Finding finding = plant(game, "255", "254");
  check_finds(finding, Kind::Frame, 30, 9);
  // 29 frames of 8 steps, and five more.
  CHECK_HAS(finding.text, "at step 237, in frame 30, at ");
  CHECK_HAS(finding.text, "9 |         sw    $t1, 132($gp)");
  CHECK_HAS(finding.text, "column 1, row 1 of the display");
  CHECK_HAS(finding.text, "0x000000fe");
}

TEST_CASE("precise code blames the instruction that made the wrong value") {
  check_finds(plant(game, "255", "254", {.precise = true}), Kind::Frame, 30, 8);
}

TEST_CASE("wrong output") {
  const Finding finding = plant(game, "$zero, 7", "$zero, 8");
  check_finds(finding, Kind::Output, 30, 12);
  CHECK_HAS(finding.text, "line 1 of standard output");
}

TEST_CASE("a wrong file") { check_finds(plant(game, "$zero, 3", "$zero, 2"), Kind::File, 30, 24); }

TEST_CASE("wrong memory that nothing shows") {
  const Finding finding = plant(game, "$s0, 100", "$s0, 101");
  check_finds(finding, Kind::Memory, 30, 14);
  CHECK_HAS(finding.text, "(total+0)");
}

TEST_CASE("a wrong register that is never read shows only in precise code") {
  CHECK(!plant(game, "$zero, 5", "$zero, 6").disagreement);
  const Finding finding = plant(game, "$zero, 5", "$zero, 6", {.precise = true});
  check_finds(finding, Kind::Register, 30, 15);
  CHECK_HAS(finding.text, "register $t9");
}

TEST_CASE("a wrong exit status") {
  const Finding finding = plant(game, "$zero, 0", "$zero, 1");
  REQUIRE(finding.disagreement);
  CHECK(finding.disagreement->difference.kind == Kind::Ending);
  CHECK(finding.disagreement->difference.actual == "exit 1");
  CHECK(finding.disagreement->divergence->frame >= 40);
}

TEST_CASE("a missed fault") {
  const Finding finding = plant("li $t0, 0x7fffffff\nadd $t0, $t0, $t0\nnop\n", "add ", "addu ");
  REQUIRE(finding.disagreement);
  CHECK(finding.disagreement->difference.kind == Kind::Ending);
  CHECK_HAS(finding.disagreement->difference.expected, "fault 12 00400008");
}

TEST_CASE("a wrong count of steps") {
  const auto miscount = [](ir::Module& module) { ++module.functions[0].blocks[0].steps; };
  const Finding finding = plant("nop\nli $v0, 10\nj end\nend: syscall\n", "", "",
                                backend::Options::unoptimized(), miscount);
  REQUIRE(finding.disagreement);
  CHECK(finding.disagreement->difference.kind == Kind::Steps);
}

TEST_CASE("a fault in the fast copy of a loop is traced into the loop") {
  constexpr std::string_view fill = R"(move $t0, $gp
      li $t1, 1000
fill: addi $t1, $t1, -1
      sw $t1, 0($t0)
      addi $t0, $t0, 4
      bnez $t1, fill
)";
  size_t changed = 0;
  const auto narrow_fast_stores = [&](ir::Module& module) {
    for (ir::Block& block : module.functions[0].blocks) {
      for (ir::Statement& statement : block.statements) {
        if (block.version != ir::Version::Fast || !statement.is_access()) continue;
        statement.size = 1;
        ++changed;
      }
    }
  };
  const Finding finding = plant(fill, "", "", {}, narrow_fast_stores);
  REQUIRE(changed > 0);
  check_finds(finding, Kind::Memory, 1, 4);
}

}  // namespace
}  // namespace marsc::test
