// MARS's services. Each row of isa/syscalls.def is a method of the same name here.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>

#include "isa/registers.h"
#include "runtime/devices/clock.h"
#include "runtime/hosts/process/output.h"
#include "runtime/hosts/process/supervisor.h"
#include "runtime/live/camera.h"
#include "runtime/live/stage.h"
#include "runtime/machine/machine.h"
#include "runtime/syscalls/file_system.h"
#include "runtime/syscalls/input.h"
#include "support/java_random.h"

namespace marsc::runtime {

class Syscalls {
 public:
  // Without a `seed`, a random stream that the program does not seed is unpredictable.
  Syscalls(Machine& machine, Supervisor& supervisor, Clock& clock, Output& output, Input& input,
           FileSystem& files, Stage& stage, Camera& camera, std::optional<int64_t> seed);

  // Runs the service named by $v0. Throws a Fault, or Abandoned.
  void run();

 private:
#define SYSCALL(number, name, ...) void name();
#include "isa/syscalls.def"

  struct Descriptor {
    std::optional<std::string> name;  // nothing while it is free
    OpenMode mode = OpenMode::Read;
    std::unique_ptr<File> file;  // null for a standard stream, and after a failed open
  };

  uint32_t& v0() { return registers_.general[isa::reg::v0]; }
  uint32_t& a0() { return registers_.general[isa::reg::a0]; }
  uint32_t& a1() { return registers_.general[isa::reg::a1]; }
  uint32_t a2() const { return registers_.general[isa::reg::a2]; }
  uint32_t a3() const { return registers_.general[isa::reg::a3]; }
  float float_argument() const;
  double double_argument() const;
  void return_float(float value);
  void return_double(double value);

  [[noreturn]] void fail(std::string_view mars_words, std::string_view explanation);
  [[noreturn]] void fail_fatally(std::string_view words, std::string_view explanation);

  template <typename Take>
  void scan_string(uint32_t address, Take take);
  std::string text_at(uint32_t address);  // as UTF-8
  // As much of the line as fits, then a line end if that fits, then a NUL.
  void store_line(uint32_t address, uint32_t size, const std::u16string& line);
  std::string required(Input::Answer answer);
  template <typename Number, typename Parse>
  Number number_dialog(Parse parse);

  Descriptor* descriptor_for(bool writing);
  uint32_t checked_length();
  java::Random& random_stream();
  Note note();

  Machine& machine_;
  abi::Registers& registers_;
  Supervisor& supervisor_;
  Clock& clock_;
  Output& output_;
  Input& input_;
  FileSystem& files_;
  Stage& stage_;
  Camera& camera_;
  std::optional<int64_t> seed_;
  std::unordered_map<uint32_t, java::Random> random_streams_;
  uint32_t heap_end_;
  std::array<Descriptor, 32> descriptors_;
};

}  // namespace marsc::runtime
