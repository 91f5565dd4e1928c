// Makes a binary without a linker.
//
// The runtime was linked into the player when marsc was built, and marsc carries a copy. A program
// is appended to that copy, and the headers of the player's placeholder section and segment are
// pointed at it. The result is an ordinary ELF file, which the kernel maps as it does any other.
#include <elf.h>
#include <marsc/payload.h>

#include <cstring>
#include <stdexcept>

#include "backend/llvm/compile.h"
#include "isa/program_image.h"

asm(".pushsection .rodata.marsc_player, \"a\"\n"
    "marsc_player: .incbin \"" MARSC_PLAYER_PATH
    "\"\n"
    "marsc_player_end:\n"
    ".popsection");
extern "C" const char marsc_player[], marsc_player_end[];

namespace marsc::backend {
namespace {

constexpr size_t page_size = 4096;

// Gives the offset at which `bytes` begin.
size_t append(std::string& file, std::string_view bytes, size_t alignment) {
  const size_t offset = (file.size() + alignment - 1) / alignment * alignment;
  file.resize(offset);
  file += bytes;
  return offset;
}

std::string make_payload(const isa::Program& program, const MachineCode& code) {
  const std::string image = isa::to_image(program);
  const std::string_view entries(reinterpret_cast<const char*>(code.entries.data()),
                                 code.entries.size() * sizeof(uint32_t));
  std::string payload(sizeof(abi::Payload), '\0');
  const abi::Payload header{
      .enter = append(payload, code.linked.bytes, page_size) + code.linked.enter,
      .entries = append(payload, entries, sizeof(uint32_t)),
      .entry_count = code.entries.size(),
      .image = append(payload, image, 1),
      .image_size = image.size(),
      .slack = code.slack,
      .precise = code.precise};
  std::memcpy(payload.data(), &header, sizeof header);
  return payload;
}

template <typename Header>
Header& find_header(std::string& file, size_t offset, size_t count, auto matches) {
  for (Header& header : std::span(reinterpret_cast<Header*>(file.data() + offset), count)) {
    if (matches(header)) return header;
  }
  throw std::logic_error("the player has no segment for a program");
}

}  // namespace

std::string make_executable(const isa::Program& program, const MachineCode& code) {
  std::string file(marsc_player, marsc_player_end);
  const size_t offset = append(file, make_payload(program, code), page_size);

  const auto& elf = *reinterpret_cast<const Elf64_Ehdr*>(file.data());
  const auto* sections = reinterpret_cast<const Elf64_Shdr*>(file.data() + elf.e_shoff);
  const char* names = file.data() + sections[elf.e_shstrndx].sh_offset;
  auto& section = find_header<Elf64_Shdr>(file, elf.e_shoff, elf.e_shnum, [&](const auto& header) {
    return std::strcmp(names + header.sh_name, MARSC_PAYLOAD_SECTION) == 0;
  });
  auto& segment = find_header<Elf64_Phdr>(file, elf.e_phoff, elf.e_phnum, [&](const auto& header) {
    return header.p_type == PT_LOAD && header.p_vaddr == section.sh_addr;
  });
  section.sh_offset = segment.p_offset = offset;
  section.sh_size = segment.p_filesz = segment.p_memsz = file.size() - offset;
  return file;
}

}  // namespace marsc::backend
