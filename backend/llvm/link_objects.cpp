// Lays objects out one after another and resolves their references to one another. Those are all
// relative, so the result can be copied to any address, in this process or in a built binary.
#include <llvm/ExecutionEngine/RuntimeDyld.h>
#include <llvm/Object/ObjectFile.h>
#include <llvm/Support/Error.h>

#include <deque>

#include "backend/llvm/code_generator.h"
#include "backend/llvm/unit.h"

namespace marsc::backend {
namespace {

class Layout final : public llvm::RuntimeDyld::MemoryManager {
 public:
  struct Section {
    size_t offset;
    std::vector<uint8_t> bytes;
  };

  uint8_t* allocateCodeSection(uintptr_t size, unsigned alignment, unsigned /*id*/,
                               llvm::StringRef /*name*/) override {
    const size_t offset = llvm::alignTo(end, std::max(alignment, 64U));
    end = offset + size;
    return sections.emplace_back(offset, std::vector<uint8_t>(size)).bytes.data();
  }
  uint8_t* allocateDataSection(uintptr_t size, unsigned alignment, unsigned id,
                               llvm::StringRef name, bool /*read_only*/) override {
    return allocateCodeSection(size, alignment, id, name);
  }
  bool allowStubAllocation() const override { return false; }  // a stub holds an absolute address
  void registerEHFrames(uint8_t* /*frames*/, uint64_t /*address*/, size_t /*size*/) override {}
  void deregisterEHFrames() override {}
  bool finalizeMemory(std::string* /*error*/) override { return false; }

  std::deque<Section> sections;
  size_t end = 0;
};

// Any outside symbol would be a library call that LLVM slipped in.
class NoOutsideSymbols final : public llvm::LegacyJITSymbolResolver {
 public:
  llvm::JITSymbol findSymbol(const std::string& /*name*/) override { return nullptr; }
  llvm::JITSymbol findSymbolInLogicalDylib(const std::string& /*name*/) override { return nullptr; }
};

}  // namespace

LinkedCode link_objects(const std::vector<std::string>& objects) {
  // RuntimeDyld takes address 0 to mean that a symbol is missing.
  constexpr uint64_t nominal_address = 0x10000;
  Layout layout;
  NoOutsideSymbols resolver;
  llvm::RuntimeDyld linker(layout, resolver);
  for (const std::string& object : objects) {
    linker.loadObject(
        *llvm::cantFail(llvm::object::ObjectFile::createObjectFile({object, "marsc"})));
  }
  for (const Layout::Section& section : layout.sections) {
    linker.mapSectionAddress(section.bytes.data(), nominal_address + section.offset);
  }
  linker.resolveRelocations();
  if (linker.hasError()) throw std::logic_error("cannot link: " + linker.getErrorString().str());

  LinkedCode code{std::string(layout.end, '\0'),
                  linker.getSymbol(enter_symbol).getAddress() - nominal_address};
  for (const Layout::Section& section : layout.sections) {
    std::ranges::copy(section.bytes, code.bytes.begin() + section.offset);
  }
  return code;
}

}  // namespace marsc::backend
