// The generated code that belongs to no guest function: cold routines, the dispatcher, the way in.
#include <marsc/abi.h>

#include <bit>

#include "backend/llvm/unit.h"

namespace marsc::backend {
namespace {

using llvm::Value;
using Functions = std::vector<const ir::Function*>;

llvm::Function* begin(Unit& unit, llvm::Function* function) {
  unit.builder.SetInsertPoint(unit.new_block(function));
  return function;
}

void emit_service_routine(Unit& unit, Routine routine) {
  llvm::IRBuilder<>& b = unit.builder;
  llvm::Function* function = begin(unit, unit.routine(routine));
  Value* pc = function->getArg(2);
  Value* detail = function->getArg(3);
  Value* uncounted = b.CreateSExt(b.CreateAShr(detail, size_bits), b.getInt64Ty());
  Value* steps = b.CreateAdd(function->getArg(1), uncounted);
  if (routine == Routine::Overflow) {
    unit.call_service(offsetof(abi::Services, overflow), b.getVoidTy(), {steps, pc});
    b.CreateUnreachable();
    return;
  }
  Value* size = b.CreateAnd(detail, (1 << size_bits) - 1);
  Value* address = b.CreateAdd(b.CreateTrunc(function->getArg(4), b.getInt32Ty()),
                               b.getInt32(unit.source.program->layout().data.first));
  if (routine == Routine::BeforeLoad) {
    unit.call_service(offsetof(abi::Services, before_load), b.getVoidTy(),
                      {steps, pc, address, size});
  } else {
    unit.call_service(offsetof(abi::Services, before_store), b.getVoidTy(),
                      {steps, pc, address, size, function->getArg(5)});
  }
  b.CreateRetVoid();
}

void emit_poll(Unit& unit) {
  llvm::Function* function = begin(unit, unit.routine(Routine::Poll));
  unit.builder.CreateRet(unit.call_service(offsetof(abi::Services, poll), unit.builder.getInt32Ty(),
                                           {function->getArg(1)}));
}

void emit_table_routine(Unit& unit, Routine routine) {
  llvm::IRBuilder<>& b = unit.builder;
  llvm::Function* function = begin(unit, unit.routine(routine));
  llvm::BasicBlock* start = b.GetInsertBlock();
  llvm::BasicBlock* loop = unit.new_block(function);
  llvm::BasicBlock* done = unit.new_block(function);
  b.CreateBr(loop);

  b.SetInsertPoint(loop);
  const bool has_values = routine == Routine::StorePairs;
  llvm::Type* i32 = b.getInt32Ty();
  llvm::PHINode* index = b.CreatePHI(b.getInt64Ty(), 2);
  Value* entry =
      b.CreateGEP(llvm::ArrayType::get(i32, has_values ? 2 : 1), function->getArg(2), index);
  Value* address = b.CreateAdd(function->getArg(1), b.CreateLoad(i32, entry));
  Value* value = has_values
                     ? static_cast<Value*>(b.CreateLoad(i32, b.CreateConstGEP1_64(i32, entry, 1)))
                     : function->getArg(4);
  b.CreateStore(value, unit.memory(address));
  Value* next = b.CreateAdd(index, b.getInt64(1));
  index->addIncoming(b.getInt64(0), start);
  index->addIncoming(next, loop);
  b.CreateCondBr(b.CreateICmpEQ(next, function->getArg(3)), done, loop);

  b.SetInsertPoint(done);
  b.CreateRetVoid();
}

// A hash table of the functions' entries, probed linearly from the instruction's index.
struct EntryTable {
  enum Word : uint8_t { Address, FunctionPlusOne, Entry, WordsPerSlot };

  EntryTable(const Functions& functions, bool with_landings) {
    size_t count = 0;
    for (const ir::Function* function : functions) count += function->entries().size();
    slots = std::bit_ceil(2 * count + 1);
    words.resize(slots * WordsPerSlot);
    for (size_t index = 0; index < functions.size(); ++index) {
      int32_t entry = 0;
      for (ir::BlockId id : functions[index]->entries()) {
        const ir::Block& block = functions[index]->blocks[id];
        if (with_landings || !block.is_landing) insert(block.address, index, entry);
        ++entry;
      }
    }
  }

  void insert(uint32_t address, size_t function, int32_t entry) {
    size_t slot = address / 4 % slots;
    while (words[slot * WordsPerSlot + FunctionPlusOne] != 0) slot = (slot + 1) % slots;
    words[slot * WordsPerSlot + Address] = address;
    words[slot * WordsPerSlot + FunctionPlusOne] = function + 1;
    words[slot * WordsPerSlot + Entry] = entry;
  }

  size_t slots;
  std::vector<int32_t> words;
};

// Distances from the table itself, since the code may be put at any address.
llvm::GlobalVariable* function_table(Unit& unit, const Functions& functions) {
  using llvm::ConstantExpr;
  llvm::Type* i32 = unit.builder.getInt32Ty();
  llvm::Type* i64 = unit.builder.getInt64Ty();
  auto* type = llvm::ArrayType::get(i32, functions.size() + 1);
  auto* table = new llvm::GlobalVariable(unit.module, type, /*isConstant=*/true,
                                         llvm::GlobalValue::PrivateLinkage, nullptr, "functions");
  std::vector<llvm::Constant*> distances = {unit.builder.getInt32(0)};
  for (const ir::Function* function : functions) {
    llvm::Constant* target = ConstantExpr::getPtrToInt(unit.guest_function(*function), i64);
    distances.push_back(ConstantExpr::getTrunc(
        ConstantExpr::getSub(target, ConstantExpr::getPtrToInt(table, i64)), i32));
  }
  table->setInitializer(llvm::ConstantArray::get(type, distances));
  return table;
}

void emit_dispatcher(Unit& unit, llvm::Function* function, const Functions& targets,
                     bool with_landings) {
  llvm::IRBuilder<>& b = unit.builder;
  begin(unit, function);
  Value* steps = function->getArg(1);
  Value* address = function->getArg(2);
  llvm::Type* i32 = b.getInt32Ty();
  const EntryTable entries(targets, with_landings);
  llvm::BasicBlock* start = b.GetInsertBlock();
  llvm::BasicBlock* probe = unit.new_block(function, "probe");
  llvm::BasicBlock* compare = unit.new_block(function, "compare");
  llvm::BasicBlock* found = unit.new_block(function, "found");
  llvm::BasicBlock* leave = unit.new_block(function, "leave");

  // An entry other than a head has no test of its own.
  Value* first_slot = b.CreateLShr(address, 2);
  unit.expect(b.CreateAnd(unit.before_deadline(steps), unit.has_stack_room()), probe, leave);

  b.SetInsertPoint(probe);
  llvm::PHINode* slot = b.CreatePHI(i32, 2);
  Value* row =
      b.CreateGEP(llvm::ArrayType::get(i32, EntryTable::WordsPerSlot),
                  unit.constant_table(entries.words), b.CreateAnd(slot, entries.slots - 1));
  const auto word = [&](EntryTable::Word which) {
    return b.CreateLoad(i32, b.CreateConstGEP1_32(i32, row, which));
  };
  Value* index = word(EntryTable::FunctionPlusOne);
  unit.expect(b.CreateIsNotNull(index), compare, leave);

  b.SetInsertPoint(compare);
  slot->addIncoming(first_slot, start);
  slot->addIncoming(b.CreateAdd(slot, b.getInt32(1)), compare);
  unit.expect(b.CreateICmpEQ(word(EntryTable::Address), address), found, probe);

  b.SetInsertPoint(found);
  llvm::GlobalVariable* functions = function_table(unit, targets);
  Value* callee = b.CreatePtrAdd(functions, b.CreateLoad(i32, b.CreateGEP(i32, functions, index)));
  llvm::CallInst* result = b.CreateCall(function->getFunctionType(), callee,
                                        {unit.context(), steps, word(EntryTable::Entry)});
  result->setCallingConv(function->getCallingConv());
  result->setTailCallKind(llvm::CallInst::TCK_MustTail);
  b.CreateRet(result);

  b.SetInsertPoint(leave);
  unit.return_pair(steps, b.CreateOr(b.CreateZExt(address, b.getInt64Ty()), leaving));
}

// Like the dispatcher, but for the address of a guard that has failed.
llvm::Function* emit_landing_dispatcher(Unit& unit) {
  llvm::Function* dispatcher = unit.dispatcher();
  if (unit.source.plain_copies.empty()) return dispatcher;
  Functions copies;
  for (const ir::Function& copy : unit.source.plain_copies) copies.push_back(&copy);
  llvm::Function* function =
      unit.declare("marsc_land", dispatcher->getFunctionType(), dispatcher->getCallingConv());
  emit_dispatcher(unit, function, copies, /*with_landings=*/true);
  return function;
}

// An abi::Exit comes back in the same two registers as a guest function's pair. Returns to callers
// that are no longer on the host's stack are followed here, without a trip through the runtime.
void emit_enter(Unit& unit, llvm::Function* landing_dispatcher) {
  llvm::IRBuilder<>& b = unit.builder;
  llvm::Function* dispatcher = unit.dispatcher();
  llvm::Function* function =
      begin(unit, unit.declare(enter_symbol, dispatcher->getFunctionType(), llvm::CallingConv::C));
  llvm::BasicBlock* start = b.GetInsertBlock();
  llvm::BasicBlock* loop = unit.new_block(function);
  llvm::BasicBlock* done = unit.new_block(function);
  b.CreateBr(loop);

  b.SetInsertPoint(loop);
  llvm::PHINode* steps = b.CreatePHI(b.getInt64Ty(), 2);
  llvm::PHINode* address = b.CreatePHI(b.getInt32Ty(), 2);
  llvm::PHINode* callee = b.CreatePHI(b.getPtrTy(), 2);
  llvm::CallInst* result =
      b.CreateCall(dispatcher->getFunctionType(), callee, {unit.context(), steps, address});
  result->setCallingConv(dispatcher->getCallingConv());
  Value* next = b.CreateExtractValue(result, 1);
  steps->addIncoming(function->getArg(1), start);
  steps->addIncoming(b.CreateExtractValue(result, 0), loop);
  address->addIncoming(function->getArg(2), start);
  address->addIncoming(b.CreateTrunc(next, b.getInt32Ty()), loop);
  Value* lands = b.CreateIsNotNull(b.CreateAnd(next, landing));
  callee->addIncoming(dispatcher, start);
  callee->addIncoming(b.CreateSelect(lands, landing_dispatcher, dispatcher), loop);
  b.CreateCondBr(b.CreateIsNull(b.CreateAnd(next, leaving)), loop, done);

  b.SetInsertPoint(done);
  b.CreateRet(result);
}

}  // namespace

void emit_support(Unit& unit) {
  emit_enter(unit, emit_landing_dispatcher(unit));
  emit_dispatcher(unit, unit.dispatcher(), unit.source.functions_and_copies(),
                  /*with_landings=*/false);
  for (Routine routine : {Routine::BeforeLoad, Routine::BeforeStore, Routine::Overflow}) {
    emit_service_routine(unit, routine);
  }
  emit_poll(unit);
  const auto has_tables = [](const ir::Function& function) { return !function.tables.empty(); };
  if (llvm::any_of(unit.source.functions, has_tables)) {
    for (Routine routine : {Routine::StorePairs, Routine::StoreValue})
      emit_table_routine(unit, routine);
  }
}

}  // namespace marsc::backend
