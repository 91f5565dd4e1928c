// The back end that this command has: LLVM in `native/`, or WebAssembly in `node/`.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "isa/program.h"
#include "isa/tripwires.h"
#include "runtime/engine/code_source.h"

namespace marsc::driver {

struct CompileOptions {
  bool precise = false;  // see marsc/abi.h
  bool optimize = true;
  bool for_this_cpu = false;
  bool debug_info = false;
  std::shared_ptr<const isa::Tripwires> tripwires = {};
};

// Code that can run in this process for as long as the result is held.
using Compiled = std::shared_ptr<const abi::CompiledCode>;
Compiled compile(const isa::Program& program, const CompileOptions& options = {});

// Compiles once the program has run long enough to be likely to repay that. May be null.
std::unique_ptr<runtime::CodeSource> compile_when_it_pays(const isa::Program& program,
                                                          const CompileOptions& options);

// The contents of files. Without LLVM these throw std::runtime_error.
std::string make_binary(const isa::Program& program, const CompileOptions& options);
std::string make_llvm_text(const isa::Program& program, const CompileOptions& options);
// The path of the page that `--emit html` fills. Throws std::runtime_error if there is none.
std::string find_page_template();
// What `build` emits unless it is told.
extern const std::string_view usual_format;

}  // namespace marsc::driver
