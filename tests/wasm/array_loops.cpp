// $s0 to $s2 are pointers, $s3 counts, $s4 moves by a step, $s5 and $s6 are sums, $a1 and $a2 do
// not change, and $t0 to $t3 hold values.
#include "tests/wasm/array_loops.h"

#include <fmt/core.h>

#include <array>

#include "tests/random/dice.h"

namespace marsc::test {
namespace {

constexpr int arena_words = 300;
constexpr std::array values = {"$t0", "$t1", "$t2", "$t3"};
constexpr std::array outputs = {"$t0", "$t1", "$t2", "$t3", "$s0", "$s1",
                                "$s2", "$s3", "$s4", "$s5", "$s6", "$at"};

class Writer {
 public:
  explicit Writer(uint64_t seed) : dice_(seed) {}

  Sample run() {
    sample_.settings.layout = static_cast<isa::Layout>(dice_.pick({0, 0, 0, 1, 2}));
    add(".data\narena: .word 0");
    for (int word = 1; word < arena_words; ++word) add(".word {}", number());
    add("results: .space 400\n.text\nla $s7, results");
    for (int loop = 0; loop < 4; ++loop) write_loop();
    return sample_;
  }

 private:
  template <typename... Arguments>
  void add(fmt::format_string<Arguments...> form, Arguments&&... arguments) {
    sample_.lines.push_back(fmt::format(form, std::forward<Arguments>(arguments)...));
  }

  int32_t number() {
    return dice_.pick<int32_t>(
        {0, dice_.between(-3, 3), dice_.between(-999, 999), static_cast<int32_t>(dice_.word())});
  }

  // Mostly one that this iteration has given a value.
  const char* operand() {
    if (dice_.percent(2)) return dice_.pick({"$t0", "$t1", "$t2", "$t3", "$s5"});
    if (defined_ != 0 && dice_.percent(70)) return values[dice_.below(defined_)];
    return dice_.pick({"$a1", "$a2", "$s3", "$s4", "$zero"});
  }

  const char* target() {
    const bool is_new = defined_ < values.size() && (defined_ == 0 || depth_ == 0);
    return values[is_new ? defined_++ : dice_.below(defined_)];
  }

  // Hidden from the compiler or not.
  void set(const char* name, int32_t value) {
    add("li {}, {}", name, value);
    if (dice_.percent(50)) add("mtc1 {0}, $f0\nmfc1 {0}, $f0", name);
  }

  void write_loop() {
    size_ = dice_.pick({4, 4, 4, 4, 2, 1});
    defined_ = 0;
    const bool on_stack = dice_.percent(20);
    for (const char* pointer : {"$s0", "$s1", "$s2"}) {
      set(pointer, size_ * (4 + dice_.below(dice_.pick({6, 200}))));
      add("{}", on_stack ? "addiu $v1, $sp, -1200" : "la $v1, arena");
      add("addu {0}, {0}, $v1", pointer);
    }
    for (const char* name : {"$a1", "$a2", "$s4", "$s5", "$s6"}) set(name, number());
    const int longest = 4 * arena_words / size_ - 212;
    set("$a3", dice_.pick({4, 8, 16, 32, dice_.between(1, 70), longest - dice_.between(0, 20)}));
    add("li $s3, 0");

    const int top = labels_++;
    const int end = labels_++;
    const int test = dice_.below(4);
    add("l{}:", top);
    if (test == 0) add("bge $s3, $a3, l{}", end);
    const bool only_moves = dice_.percent(25);
    if (!only_moves) write_statements(dice_.between(1, 6));
    if (only_moves && dice_.percent(50)) write_access(/*stores=*/false);
    if (test == 1) add("beq $s3, $a3, l{}", end);
    write_access(/*stores=*/true);
    for (const char* pointer : {"$s0", "$s1", "$s2"}) add("addi {0}, {0}, {1}", pointer, size_);
    add("addu $s4, $s4, {}\naddi $s3, $s3, 1", dice_.pick({"$a1", "7"}));
    add("{} l{}\nl{}:", test < 2 ? "j" : "blt $s3, $a3,", top, end);
    for (const char* name : outputs) {
      if (dice_.percent(70)) add("sw {}, 0($s7)\naddiu $s7, $s7, 4", name);
    }
  }

  void write_statements(int count) {
    for (; count > 0; --count) {
      const uint32_t choice = dice_.below(size_ == 4 || dice_.percent(10) ? 10 : 3);
      if (choice < 3) {
        write_access(/*stores=*/choice == 2);
      } else if (choice < 7) {
        write_arithmetic();
      } else if (choice == 7) {
        add("{0} {1}, {1}, {2}", dice_.pick({"addu", "addu", "subu"}), dice_.pick({"$s5", "$s6"}),
            operand());
      } else if (depth_ < 2) {
        write_choice();
      }
    }
  }

  void write_access(bool stores) {
    const char width = size_ == 4 ? 'w' : size_ == 2 ? 'h' : 'b';
    const std::string place =
        fmt::format("{}($s{})", size_ * dice_.pick({0, 0, dice_.between(-4, 4)}), dice_.below(3));
    if (stores) return add("s{} {}, {}", width, operand(), place);
    add("l{}{} {}, {}", width, size_ < 4 && dice_.percent(50) ? "u" : "", target(), place);
  }

  void write_arithmetic() {
    const char* a = operand();
    const char* b = operand();
    if (dice_.percent(20)) {
      const char* shift = dice_.pick({"sll", "srl", "sra"});
      const uint32_t amount = dice_.below(32);
      return add("{} {}, {}, {}", shift, target(), a, amount);
    }
    const char* operation = dice_.pick({"addu", "subu", "mul", "and", "or", "xor", "nor", "slt",
                                        "sltu", "seq", "sle", "sllv", "movn", "add"});
    add("{} {}, {}, {}", operation, target(), a, b);
  }

  void write_choice() {
    const int other = labels_++;
    const int end = labels_++;
    const char* branch = dice_.pick({"beq", "bne", "blt", "ble", "bltu"});
    const char* a = operand();
    add("{} {}, {}, l{}", branch, a, operand(), other);
    ++depth_;
    write_statements(dice_.between(1, 2));
    const bool has_else = dice_.percent(40);
    if (has_else) add("j l{}", end);
    add("l{}:", other);
    if (has_else) write_statements(1);
    add("l{}:", end);
    --depth_;
  }

  Dice dice_;
  Sample sample_;
  int labels_ = 0;
  int size_ = 4;        // of the loop's accesses
  size_t defined_ = 0;  // of `values`
  int depth_ = 0;       // of choices
};

}  // namespace

Sample generate_array_loops(uint64_t seed) { return Writer(seed).run(); }

}  // namespace marsc::test
