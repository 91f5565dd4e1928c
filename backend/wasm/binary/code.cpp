#include "backend/wasm/binary/code.h"

#include <utility>

namespace marsc::backend::wasm {
namespace {

constexpr char more_follows = '\x80';
constexpr char no_result = 0x40;
constexpr size_t widest_i32 = 5;  // in bytes

}  // namespace

void put_unsigned(std::string& out, uint64_t number) {
  for (; number > 0x7f; number >>= 7) out += static_cast<char>(number | more_follows);
  out += static_cast<char>(number);
}

void put_signed(std::string& out, int64_t number) {
  for (; number < -0x40 || number >= 0x40; number >>= 7) {
    out += static_cast<char>(number | more_follows);
  }
  out += static_cast<char>(number & 0x7f);
}

Code::Code(Signature signature)
    : signature_(std::move(signature)), locals_(signature_.parameters) {}

Local Code::add_local(ValueType type) {
  locals_.push_back(type);
  return static_cast<Local>(locals_.size() - 1);
}

Local Code::acquire(ValueType type) {
  std::vector<Local>& spare = released_[type];
  if (spare.empty()) return add_local(type);
  const Local local = spare.back();
  spare.pop_back();
  return local;
}

void Code::release(Local local) { released_[locals_[static_cast<size_t>(local)]].push_back(local); }

Code& Code::op(Opcode opcode) {
  const auto number = static_cast<uint16_t>(opcode);
  if (number <= 0xff) {
    bytes_ += static_cast<char>(number);
  } else {
    bytes_ += static_cast<char>(number >> 8);
    put_unsigned(bytes_, number & 0xff);
  }
  return *this;
}

Code& Code::op(Opcode opcode, uint32_t index) {
  op(opcode);
  put_unsigned(bytes_, index);
  return *this;
}

Code& Code::constant(ValueType type, int64_t bits) {
  if (type == ValueType::I32 || type == ValueType::I64) {
    op(type == ValueType::I32 ? Opcode::I32Const : Opcode::I64Const);
    put_signed(bytes_, bits);
    return *this;
  }
  const bool is_single = type == ValueType::F32;
  op(is_single ? Opcode::F32Const : Opcode::F64Const);
  for (int byte = 0; byte < (is_single ? 4 : 8); ++byte)
    bytes_ += static_cast<char>(bits >> 8 * byte);
  return *this;
}

Code& Code::access(Opcode opcode, uint32_t offset) {
  op(opcode, /*alignment, which no engine needs to be told=*/0);
  put_unsigned(bytes_, offset);
  return *this;
}

Code& Code::memory_copy() {
  op(Opcode::MemoryCopy);
  bytes_.append(2, 0);  // the memory that it goes to, and that it comes from
  return *this;
}

Code& Code::call_indirect(uint32_t type, uint32_t table) {
  op(Opcode::CallIndirect, type);
  put_unsigned(bytes_, table);
  return *this;
}

size_t Code::blank_i32() {
  op(Opcode::I32Const);
  bytes_.append(widest_i32, 0);
  return bytes_.size() - widest_i32;
}

void Code::fill_in(size_t blank, uint32_t number) {
  for (size_t byte = 0; byte < widest_i32; ++byte) {
    const auto digit = static_cast<char>(static_cast<int32_t>(number) >> 7 * byte & 0x7f);
    bytes_[blank + byte] = byte + 1 < widest_i32 ? digit | more_follows : digit;
  }
}

Label Code::open(Opcode opcode) {
  op(opcode);
  bytes_ += no_result;
  return static_cast<Label>(depth_++);
}

Label Code::begin_if(Odds odds) {
  hint(odds);
  return open(Opcode::If);
}

Code& Code::end() {
  --depth_;
  return op(Opcode::End);
}

Code& Code::br_if(Label label, Odds odds) {
  hint(odds);
  return op(Opcode::BrIf, distance_to(label));
}

Code& Code::br_table(std::span<const Label> labels, Label otherwise) {
  op(Opcode::BrTable, labels.size());
  for (const Label label : labels) put_unsigned(bytes_, distance_to(label));
  put_unsigned(bytes_, distance_to(otherwise));
  return *this;
}

void Code::hint(Odds odds) {
  if (odds != Odds::Unknown) hints_.push_back({bytes_.size(), odds});
}

std::vector<Code::Hint> Code::hints() const {
  std::vector<Hint> hints = hints_;
  const size_t start = declarations().size();
  for (Hint& hint : hints) hint.offset += start;
  return hints;
}

std::string Code::declarations() const {
  const auto declared = std::span(locals_).subspan(signature_.parameters.size());
  std::string out;
  put_unsigned(out, declared.size());
  for (const ValueType type : declared) out += {1, static_cast<char>(type)};
  return out;
}

}  // namespace marsc::backend::wasm
