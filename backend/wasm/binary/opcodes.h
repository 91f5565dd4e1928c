// The part of WebAssembly 2.0 that marsc emits. Nothing newer, so that Safari 16.4 can run it.
#pragma once

#include <cstdint>

namespace marsc::backend::wasm {

enum class ValueType : uint8_t { I32 = 0x7f, I64 = 0x7e, F32 = 0x7d, F64 = 0x7c, V128 = 0x7b };

// A high byte is the instruction's prefix.
// clang-format off
enum class Opcode : uint16_t {
  Unreachable = 0x00, Block = 0x02, Loop, If, Else, End = 0x0b, Br, BrIf, BrTable, Return, Call,
  CallIndirect, Drop = 0x1a, Select, LocalGet = 0x20, LocalSet, LocalTee, GlobalGet,

  I32Load = 0x28, I64Load, F32Load, F64Load, I32Load8S, I32Load8U, I32Load16S, I32Load16U,
  I32Store = 0x36, I64Store, F32Store, F64Store, I32Store8, I32Store16,
  I32Const = 0x41, I64Const, F32Const, F64Const,

  I32Eqz = 0x45, I32Eq, I32Ne, I32LtS, I32LtU, I32GtS, I32GtU, I32LeS, I32LeU, I32GeS, I32GeU,
  I64Eqz = 0x50, I64Eq, I64Ne, I64LtS, I64LtU, I64GtS, I64GtU, I64LeS, I64LeU, I64GeS, I64GeU,
  F32Eq = 0x5b, F32Ne, F32Lt, F32Gt, F32Le, F32Ge,
  F64Eq = 0x61, F64Ne, F64Lt, F64Gt, F64Le, F64Ge,

  I32Clz = 0x67, I32Add = 0x6a, I32Sub, I32Mul, I32DivS, I32DivU, I32RemS, I32RemU, I32And, I32Or,
  I32Xor, I32Shl, I32ShrS, I32ShrU, I32Rotl, I32Rotr,
  I64Clz = 0x79, I64Add = 0x7c, I64Sub, I64Mul, I64And = 0x83, I64Or, I64Xor, I64Shl, I64ShrS,
  I64ShrU,
  F32Abs = 0x8b, F32Neg, F32Sqrt = 0x91, F32Add, F32Sub, F32Mul, F32Div,
  F64Abs = 0x99, F64Neg, F64Sqrt = 0x9f, F64Add, F64Sub, F64Mul, F64Div,

  I32WrapI64 = 0xa7, I64ExtendI32S = 0xac, I64ExtendI32U, F32ConvertI32S = 0xb2,
  F32DemoteF64 = 0xb6, F64ConvertI32S, F64PromoteF32 = 0xbb, I32ReinterpretF32, I64ReinterpretF64,
  F32ReinterpretI32, F64ReinterpretI64,
  I32TruncSatF32S = 0xfc00, I32TruncSatF64S = 0xfc02, MemoryCopy = 0xfc0a, MemoryFill,

  V128Load = 0xfd00, V128Store = 0xfd0b, I8x16Splat = 0xfd0f, I16x8Splat, I32x4Splat,
  I32x4ExtractLane = 0xfd1b, I32x4ReplaceLane,
  I32x4Eq = 0xfd37, I32x4Ne, I32x4LtS, I32x4LtU, I32x4LeS = 0xfd3d, I32x4LeU,
  V128Not = 0xfd4d, V128And, V128Or = 0xfd50, V128Xor, V128Bitselect,
  V128Load32Zero = 0xfd5c,
  I32x4Abs = 0xfda0, I32x4Neg, I32x4Shl = 0xfdab, I32x4ShrS, I32x4ShrU, I32x4Add,
  I32x4Sub = 0xfdb1, I32x4Mul = 0xfdb5,
};
// clang-format on

}  // namespace marsc::backend::wasm
