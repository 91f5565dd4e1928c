// An output that appears whole or not at all.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace marsc::runtime {

// Collects its contents in a file that has no name until `commit`, so that even a killed process
// leaves nothing behind. A device or a pipe, such as /dev/stdout, is written directly. A file that
// is replaced passes on its mode and owner. Failures throw std::runtime_error, naming the path.
class OutputFile {
 public:
  enum class Mode : unsigned { Data = 0666, Executable = 0777 };

  explicit OutputFile(std::string path, Mode mode = Mode::Data);
  ~OutputFile();
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;

  void write(std::string_view bytes);
  void commit();

 private:
  void open_beside_target(unsigned permissions);
  void flush();
  [[noreturn]] void fail();
  [[noreturn]] void fail(std::string_view cause);

  std::string path_;
  std::string target_;     // `path_` with its links followed; empty when writing directly
  std::string temporary_;  // the file's name, while it has one that is not the target
  std::string buffer_;
  int descriptor_ = -1;
};

void write_file(const std::string& path, std::string_view contents,
                OutputFile::Mode mode = OutputFile::Mode::Data);

// Throws if `output` is one of `inputs` by any name, or is evidently assembly source.
void refuse_to_overwrite(const std::string& output, std::span<const std::string> inputs);

}  // namespace marsc::runtime
