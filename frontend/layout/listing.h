// Each statement as the assembler finally read it, which a Program has no need to keep.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace marsc::frontend {

struct ListedStatement {
  std::string line;      // after macros and `.eqv`
  std::string mnemonic;  // as it was spelt
  bool is_pseudo = false;
};

using Listing = std::map<uint32_t, ListedStatement>;  // by the address of its first instruction

}  // namespace marsc::frontend
