// Loads a module from backend::emit_wasm into a runtime that Emscripten has compiled.
#pragma once

#include <marsc/abi.h>

#include <string_view>
#include <vector>

namespace marsc::runtime {

// Any number of sessions with compact storage may run it.
class WasmCode {
 public:
  // Throws std::runtime_error if the engine refuses the module. The bytes need not outlive this.
  explicit WasmCode(std::string_view bytes);
  ~WasmCode();
  WasmCode(const WasmCode&) = delete;
  WasmCode& operator=(const WasmCode&) = delete;

  const abi::CompiledCode& code() const { return code_; }

 private:
  std::vector<uint32_t> constants_;
  abi::CompiledCode code_;
};

}  // namespace marsc::runtime
