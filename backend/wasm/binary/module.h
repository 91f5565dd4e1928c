// A WebAssembly module of the shape that marsc/wasm_module.h describes, and its binary form.
#pragma once

#include "backend/wasm/binary/code.h"

namespace marsc::backend::wasm {

class Module {
 public:
  static constexpr uint32_t runtime_table = 0;
  static constexpr uint32_t own_table = 1;  // has each function at its own index
  static constexpr uint32_t constants_global = 0;

  uint32_t type_index(const Signature& signature);
  // Functions are numbered in the order that they come. The first is exported as `enter`.
  void add_function(const Code& code);

  std::string encoded(std::span<const uint32_t> constants) const;

 private:
  // The entries of a section.
  struct List {
    size_t count = 0;
    std::string bytes;

    std::string& add() {
      ++count;
      return bytes;
    }
    std::string encoded() const;
  };

  List types() const;
  static List imports();
  List elements() const;

  std::vector<Signature> signatures_;
  List functions_;
  List bodies_;
  List hints_;
};

}  // namespace marsc::backend::wasm
