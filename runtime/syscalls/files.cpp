// The services for files, with the table of descriptors that MARS keeps in SystemIO.FileIOData.
#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "runtime/syscalls/syscalls.h"
#include "support/printable.h"

namespace marsc::runtime {
namespace {

constexpr uint32_t failed = -1;
// More than any segment holds, so a longer read would fault in the same place.
constexpr uint32_t longest_read = 5 << 20;

}  // namespace

void Syscalls::open_file() {
  supervisor_.check();
  const std::string name = text_at(a0());
  const auto mode = static_cast<OpenMode>(a1());
  const bool known =
      mode == OpenMode::Read || mode == OpenMode::Replace || mode == OpenMode::Append;
  if (!known || std::ranges::count(descriptors_, name, &Descriptor::name) != 0) {
    v0() = failed;
    return;
  }
  auto* free = std::ranges::find_if(descriptors_, [](const auto& entry) { return !entry.name; });
  if (free == descriptors_.end()) {
    fail_fatally("too many open files",
                 "too many open files\n"
                 "MARS has 29 descriptors, and even an open that fails keeps one. Close files with "
                 "syscall 16.");
  }
  // A failed open keeps its descriptor and its name.
  *free = {name, mode, files_.open(name, mode)};
  v0() = free->file ? free - descriptors_.begin() : failed;
}

void Syscalls::close_file() {
  if (a0() > STDERR_FILENO && a0() < descriptors_.size()) descriptors_[a0()] = {};
}

// Null if $a0 is not open in that direction.
Syscalls::Descriptor* Syscalls::descriptor_for(bool writing) {
  if (a0() >= descriptors_.size()) return nullptr;
  Descriptor& descriptor = descriptors_[a0()];
  if (!descriptor.name || (descriptor.mode != OpenMode::Read) != writing) return nullptr;
  if (a0() > STDERR_FILENO && !descriptor.file) {
    fail_fatally("file is not open",
                 fmt::format("descriptor {} belongs to '{}', which could not be opened\n"
                             "Syscall 13 gives -1 in $v0 when it fails.",
                             a0(), printable_line(*descriptor.name)));
  }
  return &descriptor;
}

uint32_t Syscalls::checked_length() {
  supervisor_.check();  // one step may move megabytes, so the next tick could be minutes away
  if (const auto length = static_cast<int32_t>(a2()); length < 0) {
    fail_fatally("negative length", fmt::format("the length in $a2 is {}\n"
                                                "It may be the -1 of a read that failed.",
                                                length));
  }
  return a2();
}

void Syscalls::read_file() {
  const size_t length = std::min(checked_length(), longest_read);
  const Descriptor* descriptor = descriptor_for(false);
  std::string bytes;
  std::ptrdiff_t count = -1;
  if (descriptor != nullptr && descriptor->file) {
    bytes.resize(length);
    count = descriptor->file->read(bytes);
  } else if (descriptor != nullptr) {
    bytes = input_.read_bytes(length);
    count = std::ssize(bytes);
  }
  v0() = count;
  for (std::ptrdiff_t i = 0; i < count; ++i) {
    machine_.store(a1() + i, 1, static_cast<uint8_t>(bytes[i]));
  }
}

void Syscalls::write_file() {
  const uint32_t length = checked_length();
  // SyscallWrite loads one byte too many.
  std::string bytes(machine_.memory.bytes_from(a1()).substr(0, length + 1));
  while (bytes.size() <= length) bytes += static_cast<char>(machine_.load(a1() + bytes.size(), 1));
  bytes.pop_back();

  const Descriptor* descriptor = descriptor_for(true);
  bool written = descriptor != nullptr;
  if (written && descriptor->file) {
    output_.flush();  // the file may be the same terminal
    written = descriptor->file->write(supervisor_.allow_output(bytes));
  } else if (written) {
    a0() == STDOUT_FILENO ? output_.print(bytes) : output_.print_error(bytes);
  }
  v0() = written ? length : failed;
}

}  // namespace marsc::runtime
