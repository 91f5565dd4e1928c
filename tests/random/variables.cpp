// Variables in stack slots and at labels, as an unoptimising compiler keeps them, and the pointers
// that reach them behind the back of cache_memory.
#include <fmt/core.h>

#include "tests/random/generator.h"

namespace marsc::test {
namespace {

constexpr int32_t scope_words = 6;

}  // namespace

// In a frame off $sp or $fp, or else in the arena.
void Generator::scope() {
  const Scope outer = scope_;
  const bool has_frame = dice_.percent(75);
  const int32_t size = 4 * scope_words + dice_.pick({0, 4});
  const char* add = dice_.pick({"addi", "addiu"});
  scope_ = {"$zero", static_cast<int32_t>(arena())};
  if (has_frame) {
    emit(add, {"$sp", "$sp", -size - 4});
    scope_ = {"$sp", 0};
  }
  const bool has_frame_pointer = has_frame && dice_.percent(30);
  if (has_frame_pointer) {
    emit("sw", {"$fp", fmt::format("{}($sp)", size)});
    emit("addiu", {"$fp", "$sp", size});
    scope_ = {"$fp", -size};
  }
  for (int count = dice_.between(2, 6); count > 0; --count) {
    dice_.percent(70) ? use_variable() : block(1);
  }
  if (has_frame_pointer) emit("lw", {"$fp", fmt::format("{}($sp)", size)});
  if (has_frame) emit(add, {"$sp", "$sp", size + 4});
  scope_ = outer;
}

Generator::Name Generator::slot(int32_t word) const {
  if (scope_.base == "$zero") return Text(scope_.offset + 4 * word);
  return fmt::format("{}({})", scope_.offset + 4 * word, scope_.base);
}

void Generator::use_variable() {
  if (scope_.base.empty()) return scope();
  const int32_t word = dice_.below(scope_words);
  switch (dice_.below(budget_ > 0 ? 7 : 4)) {
    case 0: return emit("sw", {source(), slot(word)});
    case 1: return observe_variable(word);
    case 2: {
      const uint32_t size = dice_.pick({1, 2, 4, 8});
      const int32_t offset = (4 * word + static_cast<int32_t>(dice_.below(4))) & -size;
      return access(scope_.base, scope_.offset + offset, size);
    }
    case 3: {
      const Name value = dice_.pick(values_);
      emit("lw", {value, slot(word)});
      emit(dice_.pick({"addu", "add", "xor"}), {value, value, source()});
      return emit("sw", {value, slot(dice_.percent(60) ? word : dice_.below(scope_words))});
    }
    case 4: return loop_on_variable(word);
    default: return store_through_pointer(word);
  }
}

void Generator::observe_variable(int32_t word) {
  emit("lw", {target(), slot(word)});
  observe_register(last_target_);
}

// The pointer is in plain view, or has been through a sum or through memory.
Generator::Name Generator::pointer_to_variable(int32_t word) {
  Name pointer = fresh();
  const int32_t offset = scope_.offset + 4 * word;
  if (dice_.percent(40)) {
    emit("addu", {pointer, scope_.base, dice_.percent(50) ? Text(offset) : Text(holding(offset))});
    return pointer;
  }
  const Name hideout = holding(arena() + 0x80);
  emit("sw", {scope_.base, "(" + hideout + ")"});
  emit("lw", {pointer, "(" + hideout + ")"});
  emit("addu", {pointer, pointer, offset});
  return pointer;
}

void Generator::store_through_pointer(int32_t word) {
  const Name pointer = pointer_to_variable(word);
  const int32_t watched = dice_.percent(70) ? word : dice_.below(scope_words);
  emit(dice_.pick({"sw", "lw"}), {dice_.pick(values_), slot(watched)});
  const uint32_t size = dice_.pick({4, 4, 4, 2, 1, 8});
  if (dice_.percent(10)) {
    emit("move", {"$a0", pointer});
    emit("li", {"$a1", 4});
    emit("li", {"$v0", 8});
    emit("syscall");
  } else {
    access(pointer, dice_.between(-1, 1) * size, size);
  }
  observe_variable(watched);
}

// Its counter is a variable, and so may be a pointer that fills its way over the others.
void Generator::loop_on_variable(int32_t word) {
  const Name top = new_label();
  const Name out = new_label();
  const Name held = fresh();
  const int32_t cursor = dice_.below(scope_words);
  const bool fills = cursor != word && dice_.percent(50);
  if (fills) {
    const bool is_near = dice_.percent(50);
    const Name first =
        is_near ? pointer_to_variable(dice_.between(-9, 3)) : holding(address(4, 32));
    emit("sw", {first, slot(cursor)});
  }
  emit("sw", {"$zero", slot(word)});
  place(top);
  emit("lw", {held, slot(word)});
  transfer("bgeu", {held, dice_.pick({1, 3, 4, 8, 9, 20}), out});
  if (fills) {
    emit("lw", {held, slot(cursor)});
    emit("sw", {source(), "(" + held + ")"});
    emit("addiu", {held, held, 4});
    emit("sw", {held, slot(cursor)});
  }
  if (dice_.percent(60)) dice_.percent(60) ? use_variable() : block(1);
  emit("lw", {held, slot(word)});
  emit(dice_.pick({"addi", "addiu"}), {held, held, 1});
  emit("sw", {held, slot(word)});
  transfer("j", {top});
  place(out);
}

}  // namespace marsc::test
