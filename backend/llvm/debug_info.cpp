#include "backend/llvm/debug_info.h"

#include <llvm/IR/InlineAsm.h>
#include <marsc/abi.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "isa/program_image.h"
#include "isa/registers.h"

namespace marsc::backend {
namespace {

namespace dwarf = llvm::dwarf;

struct Element {
  std::string_view directive;
  const char* type;
  uint32_t size;
  unsigned encoding;
};

// clang-format off
constexpr Element elements[] = {
    {".word",   "int",         4, dwarf::DW_ATE_signed},
    {".half",   "short",       2, dwarf::DW_ATE_signed},
    {".byte",   "signed char", 1, dwarf::DW_ATE_signed_char},
    {".ascii",  "char",        1, dwarf::DW_ATE_signed_char},
    {".asciiz", "char",        1, dwarf::DW_ATE_signed_char},
    {".float",  "float",       4, dwarf::DW_ATE_float},
    {".double", "double",      8, dwarf::DW_ATE_float},
};
// clang-format on

const Element* find_element(std::string_view directive) {
  const Element* found = std::ranges::find(elements, directive, &Element::directive);
  return found != std::end(elements) ? found : nullptr;
}

llvm::DIType* basic_type(llvm::DIBuilder& builder, const Element& element) {
  return builder.createBasicType(element.type, 8 * element.size, element.encoding);
}

isa::SourceLine outer_place(const isa::Statement& statement) {
  return statement.macro_call.line != 0 ? statement.macro_call : statement.source;
}

// The directive after a label, which may stand on a later line, and then its operands.
std::span<const isa::SourceWord> definition_of(const isa::SourceIndex& sources,
                                               isa::SourceLine at) {
  while (at.line < sources.line_count(at.file) && sources.line(at).code.empty()) ++at.line;
  return sources.line(at).words;
}

// Of a number or an `.eqv` name for one.
int32_t value_of(const isa::SourceWord& word) {
  return word.definition != nullptr ? word.definition->value.value_or(0) : word.value;
}

// The registers that a debugger is shown.
std::vector<ir::Variable> shown_registers() {
  std::vector<ir::Variable> shown;
  for (ir::Variable v = 0; v < ir::var::guest_count; ++v) {
    const bool is_cop0 = v >= ir::var::first_cop0 && v < ir::var::first_double;
    if (!is_cop0 || isa::cop0::exists(v - ir::var::first_cop0)) shown.push_back(v);
  }
  return shown;
}

}  // namespace

DebugInfo::DebugInfo(Unit& unit)
    : unit_(unit),
      program_(*unit.source.program),
      sources_(isa::index_of(program_)),
      memory_(new llvm::GlobalVariable(unit.module, unit.builder.getPtrTy(), /*isConstant=*/false,
                                       llvm::GlobalValue::InternalLinkage,
                                       llvm::ConstantPointerNull::get(unit.builder.getPtrTy()),
                                       "marsc_memory")) {
  unit.module.addModuleFlag(llvm::Module::Warning, "Debug Info Version",
                            llvm::DEBUG_METADATA_VERSION);
  unit.module.addModuleFlag(llvm::Module::Max, "Dwarf Version", 4);
  // A unit for each file, so that a label means the one in the file at hand. C is the language of
  // the debugger's expressions.
  for (const isa::SourceFile& source : program_.files) {
    auto builder = std::make_unique<llvm::DIBuilder>(unit.module);
    llvm::DIFile* file = builder->createFile(source.path, std::filesystem::current_path().string());
    builder->createCompileUnit(dwarf::DW_LANG_C99, file, "marsc", /*isOptimized=*/false, "", 0);
    files_.push_back({std::move(builder), file});
  }
}

llvm::DISubprogram* DebugInfo::subprogram(const std::string& name, isa::SourceLine source) {
  const auto& [builder, file] = files_[source.file];
  llvm::DISubroutineType* type =
      builder->createSubroutineType(builder->getOrCreateTypeArray({nullptr}));
  return builder->createFunction(file, name, "", file, source.line, type, source.line,
                                 llvm::DINode::FlagPrototyped,
                                 llvm::DISubprogram::SPFlagDefinition);
}

llvm::DILocation* DebugInfo::location(isa::SourceLine source, llvm::DISubprogram* scope,
                                      llvm::DILocation* caller) {
  const auto& [builder, file] = files_[source.file];
  llvm::DILocalScope* place = scope;
  if (file != scope->getFile()) place = builder->createLexicalBlockFile(scope, file);
  return llvm::DILocation::get(unit_.module.getContext(), source.line, 0, place, caller);
}

void DebugInfo::begin_function(const ir::Function& function) {
  const isa::Statement* head = program_.statement_at(function.address());
  const isa::SourceLine source = head != nullptr ? outer_place(*head) : isa::SourceLine();
  routine_ = subprogram(function.name, source);
  unit_.guest_function(function)->setSubprogram(routine_);
  unit_.builder.SetCurrentDebugLocation(location({source.file, 0}, routine_));
}

// A breakpoint goes to a line's lowest address, so blocks must lie in the order that they are made.
void DebugInfo::begin_block(const ir::Block& block) {
  llvm::BasicBlock* current = unit_.builder.GetInsertBlock();
  current->moveAfter(&current->getParent()->back());
  unit_.builder.SetCurrentDebugLocation(
      llvm::DILocation::get(current->getContext(), 0, 0, routine_));
  unmarked_pc_ = block.address;
  if (block.steps != 0) mark_instructions_before(block.address + 4);
}

void DebugInfo::begin_statement(const ir::Statement& statement) {
  mark_instructions_before(statement.pc + 4);
}

void DebugInfo::begin_terminator(const ir::Block& block) {
  const bool leaves = block.terminator.kind == ir::Terminator::Kind::Leave;
  mark_instructions_before(block.address + 4 * (block.steps + (leaves ? 1 : 0)));
}

void DebugInfo::end_function() { unit_.builder.SetCurrentDebugLocation({}); }

// A macro's body shows as an inlined call: `next` passes over it, and `step` goes in.
void DebugInfo::move_to(uint32_t pc) {
  const isa::Statement& statement = *program_.statement_at(pc);
  llvm::DILocation* place = location(outer_place(statement), routine_);
  if (statement.macro_call.line != 0) {
    const std::span<const isa::SourceWord> words = sources_.line(statement.macro_call).words;
    const std::string name(words.empty() ? "macro" : words.front().text);
    llvm::DISubprogram*& macro = macros_[{statement.source.file, name}];
    if (macro == nullptr) macro = subprogram(name, statement.source);
    place = location(statement.source, macro, place);
  }
  unit_.builder.SetCurrentDebugLocation(place);
}

// Each line gets a host instruction to stop at, even if it is only a jump or the call of a macro.
void DebugInfo::mark_instructions_before(uint32_t end) {
  llvm::IRBuilder<>& builder = unit_.builder;
  const auto mark = [&] {
    auto* type = llvm::FunctionType::get(builder.getVoidTy(), false);
    builder.CreateCall(llvm::InlineAsm::get(type, "nop", "", /*hasSideEffects=*/true));
  };
  for (; unmarked_pc_ < end; unmarked_pc_ += 4) {
    const isa::Statement* statement = program_.statement_at(unmarked_pc_);
    if (statement == nullptr) continue;
    const isa::Statement* before = program_.statement_at(unmarked_pc_ - 4);
    if (statement->macro_call.line != 0 &&
        (!before || before->macro_call != statement->macro_call)) {
      builder.SetCurrentDebugLocation(location(statement->macro_call, routine_));
      mark();
    }
    move_to(unmarked_pc_);
    if (statement->part == 0) mark();
  }
}

void DebugInfo::add_variable(const std::string& name, isa::SourceLine source, llvm::DIType* type,
                             int64_t address, bool is_local) {
  const auto& [builder, file] = files_[source.file];
  llvm::SmallVector<uint64_t> steps = {dwarf::DW_OP_deref};
  llvm::DIExpression::appendOffset(steps, address);
  memory_->addDebugInfo(builder->createGlobalVariableExpression(
      file, name, "", file, source.line, type, is_local, true, builder->createExpression(steps)));
}

void DebugInfo::describe_registers() {
  const auto& [builder, file] = files_.front();
  for (ir::Variable v : shown_registers()) {
    const char* directive = ir::var::is_single(v)   ? ".float"
                            : ir::var::is_double(v) ? ".double"
                                                    : ".word";
    const auto offset =
        static_cast<int64_t>(offsetof(abi::Context, registers) + ir::slot_offset(v));
    add_variable(ir::variable_name(v), {}, basic_type(*builder, *find_element(directive)),
                 offset - int64_t{abi::memory_offset}, /*is_local=*/false);
  }
  llvm::DIType* bytes =
      builder->createPointerType(basic_type(*builder, *find_element(".ascii")), 64);
  memory_->addDebugInfo(
      builder->createGlobalVariableExpression(file, "memory", "", file, 0, bytes, false));
}

// `.space` is shown as words where it could hold them.
llvm::DIType* DebugInfo::type_of(const isa::Symbol& label, uint32_t size) {
  llvm::DIBuilder& builder = *files_[label.source.file].builder;
  const std::span<const isa::SourceWord> words = definition_of(sources_, label.source);
  const Element* element = words.empty() ? nullptr : find_element(words.front().text);
  if (element == nullptr)
    element = find_element((label.address | size) % 4 == 0 ? ".word" : ".byte");
  llvm::DIType* type = basic_type(builder, *element);
  const uint32_t count = size / element->size;
  if (count <= 1) return type;
  return builder.createArrayType(uint64_t{8} * count * element->size, 0, type,
                                 builder.getOrCreateArray(builder.getOrCreateSubrange(0, count)));
}

// Data has no sizes. A label reaches to the next, or else as far as its own directive seems to.
void DebugInfo::describe_labels() {
  std::set<std::string> taken = {"memory"};
  for (ir::Variable v : shown_registers()) taken.insert(ir::variable_name(v));
  for (const isa::Symbol& label : program_.symbols) {
    if (label.is_text) continue;
    const auto next =
        std::ranges::upper_bound(program_.symbols, label.address, {}, &isa::Symbol::address);
    const std::span<const isa::SourceWord> words = definition_of(sources_, label.source);
    const bool is_space = words.size() == 2 && words.front().text == ".space";
    uint32_t size = is_space ? value_of(words.back()) : 0;
    const auto after =
        std::ranges::upper_bound(program_.data, label.address, {}, &isa::DataChunk::address);
    if (size == 0 && after != program_.data.begin()) {
      const size_t end = std::prev(after)->address + std::prev(after)->bytes.size();
      size = end > label.address ? end - label.address : 0;
    }
    if (next != program_.symbols.end() && !next->is_text) {
      size = std::min(size != 0 ? size : UINT32_MAX, next->address - label.address);
    }
    add_variable(taken.contains(label.name) ? label.name + "_" : label.name, label.source,
                 type_of(label, size), label.address, !label.is_global);
  }
}

// The link makes this the binary's `main`, which leaves that name to the program.
void DebugInfo::emit_main() {
  llvm::IRBuilder<>& b = unit_.builder;
  std::vector<int32_t> entries;
  for (uint32_t address : unit_.source.entry_addresses()) entries.push_back(address);
  auto* type = llvm::FunctionType::get(b.getInt32Ty(), {b.getInt32Ty(), b.getPtrTy()}, false);
  llvm::Function* main = unit_.declare("__wrap_main", type, llvm::CallingConv::C);
  b.SetInsertPoint(unit_.new_block(main));

  // See runtime/entry/debug_main.cpp.
  const std::vector<llvm::Value*> arguments = {
      main->getArg(0),
      main->getArg(1),
      b.CreateGlobalString(isa::to_portable_image(program_)),
      unit_.module.getFunction(enter_symbol),
      unit_.constant_table(entries),
      b.getInt32(entries.size()),
      b.getInt32(unit_.source.slack),
      b.getInt32(unit_.source.precise ? 1 : 0),
      memory_};
  std::vector<llvm::Type*> types(arguments.size());
  std::ranges::transform(arguments, types.begin(), &llvm::Value::getType);
  b.CreateRet(
      b.CreateCall(unit_.module.getOrInsertFunction(
                       "marsc_debug_main", llvm::FunctionType::get(b.getInt32Ty(), types, false)),
                   arguments));
}

void DebugInfo::finish() {
  describe_registers();
  describe_labels();
  emit_main();
  for (const File& file : files_) file.builder->finalize();
  for (llvm::Function& function : unit_.module) {
    if (!function.isDeclaration()) function.setUWTableKind(llvm::UWTableKind::Async);
  }
  // Profilers go by symbols. LLVM keeps some names for itself, and numbers those that repeat.
  for (const ir::Function& source : unit_.source.functions) {
    llvm::Function* function = unit_.guest_function(source);
    function->setLinkage(llvm::Function::InternalLinkage);
    const bool is_special = source.name.starts_with('.') || source.name.starts_with("llvm.");
    function->setName((is_special ? "_" : "") + source.name);
  }
}

}  // namespace marsc::backend
