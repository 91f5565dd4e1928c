// File access for the assembler. A file that cannot be had stops the assembly, as it does in MARS.
#include "frontend/source/reading.h"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>

#include "support/unicode.h"

namespace marsc::frontend {
namespace {

namespace fs = std::filesystem;

struct Contents {
  std::string bytes;
  int error = 0;  // an errno
};

// Stops soon after `most` bytes, for the file may be endless.
Contents read_bytes(const std::string& path, size_t most) {
  const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
  if (!file) return {{}, errno};
  std::string bytes;
  for (size_t block = 4096; std::feof(file.get()) == 0 && bytes.size() <= most;) {
    const size_t size = bytes.size();
    bytes.resize(size + block);
    bytes.resize(size + std::fread(bytes.data() + size, 1, block, file.get()));
    if (std::ferror(file.get()) != 0) return {{}, errno};
    block = std::min(bytes.size(), most + 1 - std::min(most, bytes.size()));
  }
  return {std::move(bytes)};
}

// Judged by a NUL near the start, though not one in a comment or a string, which MARS accepts.
std::optional<Problem> wrong_format(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) return Problem::Utf16;
  const std::string_view start = bytes.substr(0, 64);
  if (start.size() >= 4 && (start[0] == 0) != (start[1] == 0) &&
      (start[0] == 0) == (start[2] == 0) && (start[1] == 0) == (start[3] == 0)) {
    return Problem::Utf16;
  }
  const std::string_view code = start.substr(0, start.find_first_of("#\"'"));
  if (code.find('\0') != std::string_view::npos) return Problem::NotText;
  return std::nullopt;
}

uint32_t add_file(Context& context, const std::string& path, std::string bytes,
                  isa::SourceLine included_at) {
  const size_t size = bytes.size();
  const std::optional<Problem> problem = wrong_format(bytes);
  const bool drop_mark = !context.options.strict && bytes.starts_with(byte_order_mark);
  if (drop_mark) bytes.erase(0, byte_order_mark.size());
  if (problem || size > context.source_bytes.left()) bytes.clear();

  const uint32_t file =
      context.sources.add_file(path, normalise_source(std::move(bytes)), included_at);
  const Line first_line{.source = {file, 1}};
  if (problem) {
    Diagnostic& error = context.reporter.report(*problem, first_line, {});
    if (problem == Problem::Utf16) error.suggest("save it again with the encoding UTF-8");
    throw AssemblyStopped();
  }
  context.spend(context.source_files, 1, first_line);
  context.spend(context.source_bytes, size, first_line);
  if (drop_mark) {
    context.reporter.report(Problem::ByteOrderMark, first_line, {})
        .suggest("for MARS, save it as \"UTF-8\", not as \"UTF-8 with BOM\"");
  }
  return file;
}

// The file that Windows would open, where \ separates folders and letter case does not matter.
std::optional<fs::path> find_as_windows(std::string path) {
  std::ranges::replace(path, '\\', '/');
  std::error_code error;
  fs::path found;
  for (const fs::path& part : fs::path(path)) {
    if (fs::exists(found / part, error)) {
      found /= part;
      continue;
    }
    std::vector<fs::path> matches;
    for (const auto& entry : fs::directory_iterator(found.empty() ? "." : found, error)) {
      const fs::path name = entry.path().filename();
      if (lower_case(name.native()) == lower_case(part.native())) matches.push_back(name);
    }
    if (matches.size() != 1) return std::nullopt;
    found /= matches[0];
  }
  return found;
}

bool is_inside(const fs::path& file, const fs::path& folder) {
  std::error_code error;
  const fs::path root = fs::canonical(folder.empty() ? "." : folder, error);
  if (error) return false;
  const fs::path target = fs::weakly_canonical(fs::absolute(file), error);
  return !error && std::ranges::mismatch(root, target).in1 == root.end();
}

bool may_include(const Context& context, const std::string& path) {
  if (context.options.include_roots.empty()) return true;
  return std::ranges::any_of(context.options.include_roots,
                             [&](const std::string& root) { return is_inside(path, root); }) ||
         std::ranges::any_of(context.named_sources, [&](const std::string& source) {
           std::error_code error;
           return is_inside(path, fs::is_directory(source, error) ? fs::path(source)
                                                                  : fs::path(source).parent_path());
         });
}

}  // namespace

uint32_t read_source(Context& context, const std::string& path) {
  Contents contents = read_bytes(path, context.source_bytes.left());
  if (contents.error != 0) {
    context.reporter.report(Problem::Unreadable, {}, {}, path, std::strerror(contents.error));
    throw AssemblyStopped();
  }
  return add_file(context, path, std::move(contents.bytes), {});
}

std::string include_path(const Context& context, const Line& line, std::string_view quoted_name) {
  const fs::path including = context.sources.file(line.source.file).path;
  return including.parent_path() / quoted_name.substr(1, quoted_name.size() - 2);
}

uint32_t read_include(Context& context, const Line& line, std::string_view quoted_name) {
  const auto fail = [&](Problem problem, std::string_view path, std::string_view reason) {
    context.reporter.report(problem, line, quoted_name, path, reason);
    throw AssemblyStopped();
  };
  const std::string written = include_path(context, line, quoted_name);
  std::error_code error;
  const bool search = !context.options.strict && !fs::exists(written, error);
  const std::string path = search ? find_as_windows(written).value_or(written).native() : written;

  if (!may_include(context, path)) fail(Problem::IncludeOutside, {}, {});
  // Opening a pipe or a terminal could wait for ever.
  if (path.find('\0') != std::string::npos || fs::is_other(path, error)) {
    fail(Problem::IncludeUnreadable, path, "it is not a regular file");
  }
  Contents contents = read_bytes(path, context.source_bytes.left());
  if (contents.error != 0) fail(Problem::IncludeUnreadable, path, std::strerror(contents.error));
  if (path != written) context.reporter.report(Problem::IncludeMisspelt, line, quoted_name, path);
  return add_file(context, path, std::move(contents.bytes), line.source);
}

}  // namespace marsc::frontend
