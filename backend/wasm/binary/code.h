// The body of one WebAssembly function, encoded as it is written.
#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "backend/wasm/binary/opcodes.h"

namespace marsc::backend::wasm {

void put_unsigned(std::string& out, uint64_t number);
void put_signed(std::string& out, int64_t number);

enum class Local : uint32_t {};
enum class Label : uint32_t {};  // an open construct, by how many lie round it

// Of a condition. An engine that takes the hint keeps the rare path out of the usual one's way.
enum class Odds : uint8_t { Rare, Usual, Unknown };

struct Signature {
  std::vector<ValueType> parameters;
  std::vector<ValueType> results = {};

  bool operator==(const Signature&) const = default;
};

class Code {
 public:
  struct Hint {
    size_t offset;
    Odds odds;
  };

  // The parameters are the first locals.
  explicit Code(Signature signature);

  // Its value is unknown. Engines give each local room in the frame, so they are used again.
  Local acquire(ValueType type);
  void release(Local local);
  // One that starts as zero.
  Local add_local(ValueType type);
  size_t local_count() const { return locals_.size(); }

  Code& op(Opcode opcode);
  Code& op(Opcode opcode, uint32_t index);
  Code& get(Local local) { return op(Opcode::LocalGet, static_cast<uint32_t>(local)); }
  Code& set(Local local) { return op(Opcode::LocalSet, static_cast<uint32_t>(local)); }
  Code& tee(Local local) { return op(Opcode::LocalTee, static_cast<uint32_t>(local)); }
  Code& i32(uint32_t number) { return constant(ValueType::I32, static_cast<int32_t>(number)); }
  Code& i64(int64_t number) { return constant(ValueType::I64, number); }
  Code& constant(ValueType type, int64_t bits);
  Code& add32(uint32_t number) { return number == 0 ? *this : i32(number).op(Opcode::I32Add); }
  Code& add64(int64_t number) { return number == 0 ? *this : i64(number).op(Opcode::I64Add); }
  Code& access(Opcode opcode, uint32_t offset = 0);
  Code& memory_fill() { return op(Opcode::MemoryFill, 0); }
  Code& memory_copy();
  Code& call_indirect(uint32_t type, uint32_t table);

  // An i32 constant whose value is given later.
  size_t blank_i32();
  void fill_in(size_t blank, uint32_t number);

  Label block() { return open(Opcode::Block); }
  Label loop() { return open(Opcode::Loop); }
  Label begin_if(Odds odds = Odds::Unknown);
  Code& end();
  Code& br(Label label) { return op(Opcode::Br, distance_to(label)); }
  Code& br_if(Label label, Odds odds = Odds::Unknown);
  Code& br_table(std::span<const Label> labels, Label otherwise);

  const Signature& signature() const { return signature_; }
  // As in the code section, and the hints with their offsets in that.
  std::string encoded() const { return declarations() + bytes_ + static_cast<char>(Opcode::End); }
  std::vector<Hint> hints() const;

 private:
  Label open(Opcode opcode);
  uint32_t distance_to(Label label) const { return depth_ - 1 - static_cast<uint32_t>(label); }
  void hint(Odds odds);
  std::string declarations() const;

  Signature signature_;
  std::vector<ValueType> locals_;
  std::map<ValueType, std::vector<Local>> released_;
  std::string bytes_;
  std::vector<Hint> hints_;
  uint32_t depth_ = 0;
};

}  // namespace marsc::backend::wasm
