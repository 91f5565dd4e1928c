// The LLVM passes that are worth their time on lifted code.
#pragma once

#include <llvm/Analysis/LoopAnalysisManager.h>
#include <llvm/IR/PassManager.h>
#include <llvm/Target/TargetMachine.h>

#include "backend/ir/ir.h"

namespace marsc::backend {

class Optimizer {
 public:
  explicit Optimizer(llvm::TargetMachine& target);

  void run(llvm::Function& function, const ir::Function& source);

 private:
  // Each manager refers to those before it, so the order matters when they are destroyed.
  llvm::LoopAnalysisManager loop_analyses_;
  llvm::FunctionAnalysisManager function_analyses_;
  llvm::ModuleAnalysisManager module_analyses_;
  llvm::FunctionPassManager plain_passes_;
  llvm::FunctionPassManager loop_passes_;
};

}  // namespace marsc::backend
