// Display settings in comments.
#include <doctest/doctest.h>

#include "tests/frontend/assembled.h"

namespace marsc::test {
namespace {

std::string display_of(std::string_view source) {
  const isa::Program program = assemble_text(source).program.value();
  return program.display_origin.empty() ? "none" : isa::to_string(program.display);
}

TEST_CASE("the common spellings") {
  for (const std::string source : {
           "# Bitmap Display Configuration:\n# - Unit width in pixels: 4\n"
           "# - Unit height in pixels: 2\n# - Display width in pixels: 512\n"
           "# - Display height in pixels: 128\n# - Base Address for Display: 0x10040000 (heap)",
           "# UNIT WIDTH = 4 (not 8!)\n# UNIT HEIGHT = 2\n#\n# DISPLAY WIDTH = 512 (update as "
           "needed)\n"
           "# DISPLAY HEIGHT = 128\n# BASE ADDRESS = HEAP",
           "# unit width: 4, unit height: 2, display width: 512, height: 128, base: 268697600",
           "# Unit Width in Pixels....4   Display Width in Pixels....512\n"
           "# Unit Height in Pixels...2   Display Height in Pixels...128\n# Base address 10040000",
           "# set pixel dim to 4x2\n# set display dim to 512x128\n# use the heap as base address",
           "# Open the Bitmap Display, set the unit width to 4 pixels and the unit height to 2,\n"
           "# the display width to 512 and its height to 128. The base address is 0x10040000.",
           "# Needs a 512 by 128 display with 4x2 units, on the heap.",
           "# unit size 4 * 2; resolution 512 \u00d7 128; base address: heap",
           "# Unit width/height: 4/2\n# Display width x height: 512 x 128\n# Base: heap",
           "# unitWidth = 4, unitHeight = 2\n# displayWidth = 512, displayHeight = 128\n# "
           "baseAddress = heap",
           "# Bitmap Display: unit pixels 4x2, display width, height = 512 x 128\nli $s0, "
           "0x10040000",
           "### BITMAP SETTINGS: 4-2-512-128-heap",
           "# marsc run --display 4x2:512x128@0x10040000",
           "# unit width: 512\n# unit height: 128\n# display width: 4\n# display height: 2\n# "
           "base: heap",
           ".eqv UW 4 # unit width 4\n.eqv UH 2 # unit height 2\nli $t0, 0x10040000\n"
           "# Width: 512\n# Height: 128",
       }) {
    INFO(source);
    CHECK(display_of(source) == "4x2:512x128@0x10040000");
  }
}

TEST_CASE("every base on MARS's menu is known by its name, in each layout") {
  const auto base_of = [](const std::string& name, isa::Layout layout) {
    const std::string source = "# Unit size: 8x8\n# Display: 64x64\n# Base address for display: ";
    const isa::Program program =
        assemble_text(source + name, {.settings = {.layout = layout}}).program.value();
    CHECK(program.display_origin == "main.asm:1");
    return program.display.base;
  };
  const std::pair<std::vector<std::string>, std::array<uint32_t, 3>> menu[] = {
      {{"global data", "(Global Data), not the default", "GLOBAL_DATA", "globalData", "global"},
       {0x10000000, 0x0000, 0x1000}},
      {{"$gp", "global pointer"}, {0x10008000, 0x1800, 0x1800}},
      {{"static data", "StaticData", "static"}, {0x10010000, 0x0000, 0x2000}},
      {{"heap"}, {0x10040000, 0x2000, 0x3000}},
      {{"memory map", "memory-mapped", "MMIO"}, {0xffff0000, 0x7f00, 0x7f00}},
  };
  for (const auto& [names, addresses] : menu) {
    for (const std::string& name : names) {
      for (size_t layout = 0; layout < addresses.size(); ++layout) {
        INFO(name);
        CHECK(base_of(name, static_cast<isa::Layout>(layout)) == addresses[layout]);
      }
    }
  }
  CHECK(display_of("# bitmap: 4x4, 256x256, global data") == "4x4:256x256@0x10000000");
}

TEST_CASE("what the comments leave out is assumed, and said to be") {
  CHECK(display_of("# unit width and height: 16\n# display 512x512\n# base address $gp") ==
        "16x16:512x512@0x10008000");
  CHECK(display_of("# unit width: 2\n# unit width: 2\n# display width: 512\n# display height: 256\n"
                   "# base address: heap\n# keyboard\n# base address: 0xffff0000") ==
        "2x2:512x256@0x10040000");
  CHECK(display_of("# display width: 512\n# display height: 512\n# base address: static data") ==
        "1x1:512x512@0x10010000");
  CHECK(display_of("# display: 512x512\nsw $t0, 0($gp)") == "8x8:512x512@0x10008000");
  CHECK(display_of("# display: 256x256\n.data\n.word 0x10040000") == "1x1:256x256@0x10040000");
  CHECK(assemble_text("nop\n# display: 256x256").program.value().display_origin ==
        "main.asm:2; assumed: base, unit");
}

TEST_CASE("remarks in passing are not settings") {
  for (const std::string source : {
           "nop # end if the ball is off screen (screen height is 64)",
           "nop # the player is 4x5 units\nnop # move 2 units left",
           "nop # base address of the array is 0x10010000",
           "nop # a display row is 64*4 bytes\nnop # clear the display: 64*64*4 bytes",
           "nop # screen width: 32\nnop # screen height: 32",
           "nop # $t0 holds the base address for display",
           "# Keyboard and Display MMIO Simulator, base address 0xffff0000",
           "nop # the display's base address is in a global variable",
           "nop # base address of the memory mapped display registers",
           "nop # width in $a1, height in $a2, 1 unit each",
       }) {
    INFO(source);
    CHECK(display_of(source) == "none");
  }
}

TEST_CASE("the fullest statement in any file wins, and the option over all") {
  MemoryFiles files;
  files.write("main.asm", "# draws on a 128x128 display\n.include \"setup.inc\"");
  files.write("setup.inc", "\n# bitmap: 4x4, 256x512, $gp");
  const isa::Program program = assemble_files(files, {"main.asm"}).program.value();
  CHECK(isa::to_string(program.display) == "4x4:256x512@0x10008000");
  CHECK(program.display_origin == "setup.inc:2");

  const isa::Display chosen{1, 1, 64, 64, 0x10010000};
  CHECK(assemble_files(files, {"main.asm"}, {.display = chosen}).program.value().display == chosen);
}

}  // namespace
}  // namespace marsc::test
