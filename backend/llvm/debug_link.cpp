#include "backend/llvm/debug_link.h"

#include <fmt/core.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/raw_ostream.h>
#include <sys/mman.h>
#include <unistd.h>

#include <system_error>

#include "backend/llvm/compile.h"

namespace marsc::backend {
namespace {

// A file that child processes can open, and that cannot be left behind since no folder holds it.
class NamelessFile {
 public:
  NamelessFile() : descriptor_(memfd_create("marsc", 0)) {
    if (descriptor_ < 0) throw std::system_error(errno, std::generic_category(), "cannot link");
  }
  ~NamelessFile() { close(descriptor_); }
  NamelessFile(const NamelessFile&) = delete;
  NamelessFile& operator=(const NamelessFile&) = delete;

  std::string path() const { return fmt::format("/proc/self/fd/{}", descriptor_); }

  void write(const std::string& bytes) const {
    llvm::raw_fd_ostream stream(descriptor_, /*shouldClose=*/false, /*unbuffered=*/true);
    const std::error_code error = (stream << bytes, stream.error());
    stream.clear_error();
    if (error) throw std::system_error(error, "cannot link");
  }

  std::string read() const {
    const auto buffer = llvm::MemoryBuffer::getFile(path());
    if (!buffer) throw std::system_error(buffer.getError(), "cannot read what the linker wrote");
    return (*buffer)->getBuffer().str();
  }

 private:
  int descriptor_;
};

}  // namespace

std::string make_debug_executable(const isa::Program& program, const std::string& library) {
  const llvm::ErrorOr<std::string> linker = llvm::sys::findProgramByName("c++");
  if (!linker) {
    throw std::runtime_error(
        "-g links with the system's C++ compiler, but there is no 'c++' on the PATH; install g++, "
        "or build without -g");
  }
  Options options = Options::unoptimized();
  options.code.debug_info = true;
  options.passes.largest_function = UINT32_MAX;  // so that a frame is a routine
  const NamelessFile object;
  const NamelessFile binary;
  object.write(generate_objects(translate(program, options), options.code).front());

  const std::string input = object.path();
  const std::string output = binary.path();
  llvm::SmallVector<llvm::StringRef> command = {*linker, input,  library,
                                                "-o",    output, "-Wl,--wrap=main"};
  llvm::SplitString(MARSC_LINK_FLAGS, command);
  std::string failure;
  if (llvm::sys::ExecuteAndWait(*linker, command, std::nullopt, {}, 0, 0, &failure) != 0) {
    throw std::runtime_error(fmt::format("{} could not link the program{}{}", *linker,
                                         failure.empty() ? "" : ": ", failure));
  }
  return binary.read();
}

}  // namespace marsc::backend
