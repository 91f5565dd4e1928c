// Each integer instruction in the table gives the interpreter's result on edge operands.
#include <fmt/core.h>

#include "tests/backend/compiled.h"

namespace marsc {
namespace {

using isa::Operand;

constexpr std::array<int32_t, 6> edges = {0, 1, -1, 33, INT32_MAX, INT32_MIN};

std::string operand_text(Operand kind, int32_t value) {
  switch (kind) {
    case Operand::Rd: return "$t2";
    case Operand::Rs: return "$t0";
    case Operand::Rt: return "$t1";
    case Operand::Signed16: return std::to_string(static_cast<int16_t>(value));
    case Operand::Unsigned16: return std::to_string(value & 0xffff);
    default: return std::to_string(value & 31);
  }
}

// The instruction, between marks that show which registers it leaves alone, and stores of them all.
std::string observed(const isa::Form& form, int32_t immediate) {
  std::string text = fmt::format("li $t2, 77\nmthi $t2\nmtlo $t2\n{}", form.mnemonic);
  for (const Operand kind : form.operands()) text += " " + operand_text(kind, immediate);
  return text + R"(
        sw $t1, 0($gp)
        sw $t2, 4($gp)
        mfhi $t2
        sw $t2, 8($gp)
        mflo $t2
        sw $t2, 12($gp)
        addiu $gp, $gp, 16
)";
}

// `load` gives the text that puts an edge, named by its index, into a register.
void compare_all(const std::function<std::string(std::string_view, size_t)>& load) {
  for (const isa::Form& form : isa::all_forms().first(static_cast<size_t>(isa::Op::Lb))) {
    CAPTURE(form.mnemonic);
    std::string source = ".data\nedges:\n";
    for (const int32_t edge : edges) source += fmt::format(".word {}\n", edge);
    source += ".text\n";
    for (size_t first = 0; first < edges.size(); ++first) {
      for (size_t second = 0; second < edges.size(); ++second) {
        source += load("$t0", first) + load("$t1", second) + observed(form, edges[second]);
      }
    }
    if (form.op == isa::Op::Add || form.op == isa::Op::Addi || form.op == isa::Op::Sub) {
      source += ".ktext 0x80000180\nmfc0 $t2, $14\naddiu $t2, $t2, 4\nmtc0 $t2, $14\neret\n";
    }
    CHECK(test::compile_and_compare(source).outcome.ending == runtime::Ending::Exit);
  }
}

}  // namespace

TEST_CASE("edge operands that are known only at run time") {
  compare_all([](std::string_view name, size_t index) {
    return fmt::format("lw {}, edges+{}\n", name, 4 * index);
  });
}

TEST_CASE("edge operands that the compiler can fold") {
  compare_all([](std::string_view name, size_t index) {
    return fmt::format("li {}, {}\n", name, edges[index]);
  });
}

}  // namespace marsc
