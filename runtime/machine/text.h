// The guest's instructions by address, predecoded for the interpreter.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "isa/program.h"

namespace marsc::runtime {

struct Slot {
  enum class Kind : uint8_t { Plain, Entry, Empty, Undefined };

  isa::Instruction instruction;
  Kind kind = Kind::Empty;  // an Entry is a Plain at which compiled code can take over
};

class Text {
 public:
  explicit Text(const isa::Program& program);

  // From the text base up to the last instruction.
  std::span<const Slot> user_slots() const { return user_; }

  // Empty, and nothing, for any address that holds no instruction.
  // Any other slot is followed in memory by that of the next address.
  const Slot& slot_at(uint32_t address) const;
  std::optional<uint32_t> word_at(uint32_t address) const;
  void store_word(uint32_t address, uint32_t word);

  // Replaces the earlier entries.
  void mark_entries(std::span<const uint32_t> addresses);

 private:
  const Slot* find(uint32_t address) const;
  Slot& find_or_add(uint32_t address);

  const isa::MemoryLayout& layout_;
  std::vector<Slot> user_;
  std::vector<Slot> kernel_;
  std::unordered_map<uint32_t, uint32_t> stored_words_;  // where `encode` may not give the word
};

// What MARS makes of a word that the program stored, or jumped to in its data.
Slot decode_stored_word(uint32_t word, uint32_t address);

}  // namespace marsc::runtime
