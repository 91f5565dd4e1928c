// From a Program to machine code, which then runs in this process or goes into a binary.
// Both get the very same bytes.
#pragma once

#include <marsc/abi.h>

#include "backend/llvm/code_generator.h"
#include "backend/passes/passes.h"

namespace marsc::backend {

struct Options {
  bool precise = false;  // see marsc/abi.h
  PassOptions passes = {};
  CodeOptions code = {};

  static Options unoptimized();
};

struct MachineCode {
  LinkedCode linked;
  std::vector<uint32_t> entries;  // these three as in abi::CompiledCode
  uint32_t slack = 0;
  bool precise = false;
};

// The module refers to `program`.
ir::Module translate(const isa::Program& program, const Options& options,
                     PassStatistics* statistics = nullptr);
MachineCode compile(const ir::Module& module, const CodeOptions& options);
MachineCode compile(const isa::Program& program, const Options& options = {});

// Machine code made executable in this process.
class LoadedCode {
 public:
  explicit LoadedCode(MachineCode code);
  ~LoadedCode();
  LoadedCode(const LoadedCode&) = delete;
  LoadedCode& operator=(const LoadedCode&) = delete;

  const abi::CompiledCode& code() const { return code_; }

 private:
  std::vector<uint32_t> entries_;
  size_t size_;
  void* pages_;
  abi::CompiledCode code_;
};

// The contents of a file that runs the program, and needs only the system's C library.
std::string make_executable(const isa::Program& program, const MachineCode& code);

}  // namespace marsc::backend
