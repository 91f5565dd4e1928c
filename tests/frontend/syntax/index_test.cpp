// The source index, as an editor would use it.
#include <doctest/doctest.h>
#include <fmt/core.h>

#include "tests/frontend/assembled.h"

namespace marsc::test {
namespace {

using Texts = std::vector<std::string>;

std::string place_of(const isa::SourceIndex& index, const isa::SourceWord& word) {
  return fmt::format("{}:{}:{}", index.files[word.source.file].path, word.source.line,
                     index.column_of(word));
}

// Each definition with its uses, as in "x main.asm:1:1 main.asm:2:3".
Texts definitions_in(const Assembled& assembled) {
  const isa::SourceIndex& index = *assembled.index;
  Texts all;
  for (const isa::Definition& definition : index.definitions) {
    std::string& text = all.emplace_back(definition.name->text);
    text += " " + place_of(index, *definition.name);
    for (const isa::SourceWord* use : definition.uses) text += " " + place_of(index, *use);
  }
  return all;
}

Texts definitions_in(std::string_view source) {
  MemoryFiles files;
  files.write("m", source);
  return definitions_in(assemble_files(files, {"m"}));
}

TEST_CASE("labels and .eqv names are tied to their uses, before or after") {
  CHECK(definitions_in(".eqv N 4\n.eqv AT table\ntop: beq $t0, N, add\nadd: lw $t0, table+4\n"
                       ".data\ntable: .word top, N # top") ==
        Texts{"N m:1:6 m:3:15 m:6:19", "AT m:2:6", "top m:3:1 m:6:14", "add m:4:1 m:3:18",
              "table m:6:1 m:2:9 m:4:14"});
}

TEST_CASE("a macro has its own parameters and labels, and is told from others by their number") {
  CHECK(definitions_in(".macro m(%a)\nx:\nbeq %a, $0, x\n.end_macro\n"
                       ".macro m\nj x\n.end_macro\nx: m(x)\nm") ==
        Texts{"m m:1:8 m:8:4", "%a m:1:10 m:3:5", "x m:2:1 m:3:13", "m m:5:8 m:9:1",
              "x m:8:1 m:6:3 m:8:6"});
}

TEST_CASE("a label that a macro makes of its argument is defined at the call") {
  CHECK(definitions_in(
            ".macro var %name\n%name: .word 0\n.end_macro\n.data\nvar score\n.word score") ==
        Texts{"var m:1:8 m:5:1", "%name m:1:12 m:2:1", "score m:5:5 m:6:7"});
}

TEST_CASE("a name is sought in its file and that file's includes, then among the globals") {
  MemoryFiles files;
  files.write("a", "own: jal f\n.include \"i\"\nli $t0, N\nlw $t0, e\nj hidden");
  files.write("i", ".eqv N 1\nj own");
  files.write("b", ".globl f\nown:\nf: j own\nhidden:\n.extern e 4");
  CHECK(definitions_in(assemble_files(files, {"a", "b"})) ==
        Texts{"own a:1:1 i:2:3", "N i:1:6 a:3:9", "own b:2:1 b:3:6", "f b:3:1 a:1:10 b:1:8",
              "hidden b:4:1", "e b:5:9 a:4:9"});
}

TEST_CASE("there is an index despite errors, even so many that the assembly stops") {
  const Assembled assembled =
      assemble_text(".include \"absent\"\nadd end\n" + repeated("li ?\n", 100) + "end: # last");
  REQUIRE(assembled.has(frontend::Problem::TooManyErrors));
  CHECK(definitions_in(assembled) == Texts{"end main.asm:103:1 main.asm:2:5"});
  CHECK(assembled.index->line({0, 103}).comment == " last");
}

TEST_CASE("a line is split as the assembler lexes it") {
  const Assembled assembled = assemble_text(".data\n\n  s :\t.ascii \"#\\\"\" # why\n#\n.byte '#'");
  const isa::SourceIndex& index = isa::index_of(assembled.program.value());
  const isa::SplitLine line = index.line({0, 3});
  CHECK(line.label == "s :");
  CHECK(line.code == ".ascii \"#\\\"\"");
  CHECK(line.comment == " why");
  CHECK(index.line({0, 2}).comment.data() == nullptr);
  CHECK(index.line({0, 4}).comment.data() != nullptr);
  CHECK(index.line({0, 5}).words.back().value == '#');
}

TEST_CASE("a column leads to its word, and that to its definition and value") {
  const Assembled assembled = assemble_text(".eqv A -3\n.eqv SIZE A\n\u00e9t\u00e9: li $t0, SIZE");
  const isa::SourceIndex& index = *assembled.index;
  for (const uint32_t column : {14, 17}) {
    const isa::SourceWord* word = index.word_at({0, 3}, column);
    REQUIRE(word != nullptr);
    CHECK(word->definition->name->source.line == 2);
    CHECK(word->definition->value == -3);
  }
  CHECK(index.word_at({0, 3}, 13) == nullptr);
  CHECK(index.word_at({0, 3}, 18) == nullptr);
  CHECK(assemble_text("nop", {.keep_index = false}).index == nullptr);
}

}  // namespace
}  // namespace marsc::test
