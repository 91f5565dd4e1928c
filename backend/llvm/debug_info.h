// DWARF that maps a module's code to the .asm files, and shows the guest's registers and data.
//
// Code that has it keeps every register in the Context at all times, and comes from IR in which no
// pass has merged blocks or removed statements.
#pragma once

#include <llvm/IR/DIBuilder.h>

#include <map>

#include "backend/llvm/unit.h"
#include "isa/source_index.h"

namespace marsc::backend {

class DebugInfo {
 public:
  explicit DebugInfo(Unit& unit);

  // The emitter calls these as it comes to each.
  void begin_function(const ir::Function& function);
  void begin_block(const ir::Block& block);
  void begin_statement(const ir::Statement& statement);
  void begin_terminator(const ir::Block& block);
  void end_function();

  // Adds the variables and the binary's `main`, and gives functions their names in the source.
  void finish();

 private:
  struct File {
    std::unique_ptr<llvm::DIBuilder> builder;
    llvm::DIFile* file;
  };

  llvm::DISubprogram* subprogram(const std::string& name, isa::SourceLine source);
  llvm::DILocation* location(isa::SourceLine source, llvm::DISubprogram* scope,
                             llvm::DILocation* caller = nullptr);
  void move_to(uint32_t pc);
  void mark_instructions_before(uint32_t end);
  void add_variable(const std::string& name, isa::SourceLine source, llvm::DIType* type,
                    int64_t address, bool is_local);
  void describe_registers();
  void describe_labels();
  llvm::DIType* type_of(const isa::Symbol& label, uint32_t size);
  void emit_main();

  Unit& unit_;
  const isa::Program& program_;
  const isa::SourceIndex& sources_;
  std::vector<File> files_;
  llvm::GlobalVariable* memory_;  // the host's address of guest address 0
  std::map<std::pair<uint32_t, std::string>, llvm::DISubprogram*> macros_;
  llvm::DISubprogram* routine_ = nullptr;
  uint32_t unmarked_pc_ = 0;
};

}  // namespace marsc::backend
