// From IR to object code by LLVM. No LLVM header is needed to use this.
#pragma once

#include <string>
#include <vector>

#include "backend/ir/ir.h"

namespace marsc::backend {

struct CodeOptions {
  bool optimize = true;
  bool for_this_cpu = false;  // else for any processor of the host's architecture
  bool debug_info = false;    // gives one object, with a `main`: see debug_info.h
};

// Relocatable objects that refer only to one another. They are made on all cores, and do not depend
// on how many there are.
std::vector<std::string> generate_objects(const ir::Module& module, const CodeOptions& options);

// The same code as LLVM assembly, after optimisation.
std::string generate_llvm_text(const ir::Module& module, const CodeOptions& options);

// Position-independent code, with its constants.
struct LinkedCode {
  std::string bytes;  // to be placed at a multiple of 4096
  size_t enter = 0;   // offset of abi::CompiledCode::enter
};

LinkedCode link_objects(const std::vector<std::string>& objects);

}  // namespace marsc::backend
