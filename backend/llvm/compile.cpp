#include "backend/llvm/compile.h"

#include <sys/mman.h>

#include <algorithm>
#include <system_error>

#include "backend/translate.h"

namespace marsc::backend {

Options Options::unoptimized() {
  return {.passes = {.simplify = false, .restructure = false}, .code = {.optimize = false}};
}

ir::Module translate(const isa::Program& program, const Options& options,
                     PassStatistics* statistics) {
  return translate(program, options.precise, options.passes, statistics);
}

MachineCode compile(const ir::Module& module, const CodeOptions& options) {
  return {.linked = link_objects(generate_objects(module, options)),
          .entries = module.entry_addresses(),
          .slack = module.slack,
          .precise = module.precise};
}

MachineCode compile(const isa::Program& program, const Options& options) {
  return compile(translate(program, options), options.code);
}

LoadedCode::LoadedCode(MachineCode code)
    : entries_(std::move(code.entries)),
      size_(code.linked.bytes.size()),
      pages_(mmap(nullptr, size_, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0)) {
  const auto failure = [] {
    return std::system_error(errno, std::generic_category(), "cannot load compiled code");
  };
  if (pages_ == MAP_FAILED) throw failure();
  char* begin = static_cast<char*>(pages_);
  std::ranges::copy(code.linked.bytes, begin);
  if (mprotect(pages_, size_, PROT_READ | PROT_EXEC) != 0) throw failure();
  __builtin___clear_cache(begin, begin + size_);
  code_ = {.enter = reinterpret_cast<decltype(code_.enter)>(begin + code.linked.enter),
           .entries = entries_,
           .slack = code.slack,
           .precise = code.precise};
}

LoadedCode::~LoadedCode() { munmap(pages_, size_); }

}  // namespace marsc::backend
