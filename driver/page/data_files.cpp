#include "driver/page/data_files.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <stdexcept>

#include "driver/disk_files.h"
#include "support/unicode.h"

namespace marsc::driver {
namespace {

namespace fs = std::filesystem;

constexpr size_t most_megabytes = 64, longest_name = 255;

std::runtime_error refusal(const fs::path& path, std::string_view cause) {
  return std::runtime_error(fmt::format("cannot embed '{}': {}", path.generic_string(), cause));
}

bool is_same_file(const fs::path& a, const fs::path& b) {
  std::error_code error;
  return fs::equivalent(a, b, error);
}

// As it was given, but with nothing of the folders above this one, which are the author's business.
fs::path name_in_page(const fs::path& given) {
  const fs::path path = given.lexically_normal();
  if (path.is_absolute()) return (path.has_filename() ? path : path.parent_path()).filename();
  fs::path name;
  for (const fs::path& part : path) {
    if (part != ".." && part != ".") name /= part;
  }
  return name;
}

class Collector {
 public:
  explicit Collector(fs::path output) : output_(std::move(output)) {}

  void add(const fs::path& place, const fs::path& name) {
    std::error_code error;
    const fs::file_status status = fs::status(place, error);
    if (error) throw refusal(place, error.message());
    if (fs::is_directory(status)) return add_folder(place, name);
    if (!fs::is_regular_file(status)) throw refusal(place, "it is not a file or a folder");
    add_file(place, name.generic_string());
  }

  std::vector<DataFile> take() { return std::move(files_); }

 private:
  void add_folder(const fs::path& folder, const fs::path& name) {
    std::error_code error;
    const std::set<fs::path> entries(fs::directory_iterator(folder, error), {});
    if (error) throw refusal(folder, error.message());
    // A link may lead back to a folder that is being read.
    if (!open_folders_.insert(fs::canonical(folder)).second) return;
    for (const fs::path& entry : entries) {
      if (entry.filename().string().starts_with('.') || is_same_file(entry, output_)) continue;
      add(entry, name / entry.filename());
    }
    open_folders_.erase(fs::canonical(folder));
  }

  void add_file(const fs::path& place, const std::string& name) {
    if (is_same_file(place, output_)) throw refusal(place, "it is the page itself");
    const auto [known, is_new] = places_.try_emplace(lower_case(name), place);
    if (!is_new && is_same_file(known->second, place)) return;
    if (!is_new) {
      throw refusal(place, fmt::format("in the page it would have the same name as '{}'",
                                       known->second.generic_string()));
    }
    if (fs::file_size(place) > room_) {
      throw refusal(place, fmt::format("a page holds at most {} MiB of files", most_megabytes));
    }
    auto [bytes, error] = DiskFiles().read(place.string(), room_);
    if (!error.empty()) throw refusal(place, error);
    room_ -= std::min(room_, bytes.size());
    files_.push_back({name, place, std::move(bytes)});
  }

  fs::path output_;
  std::vector<DataFile> files_;
  std::map<std::string, fs::path> places_;  // by name in lower case, as the page compares them
  std::set<fs::path> open_folders_;
  size_t room_ = most_megabytes << 20;
};

std::string string_at(const isa::Program& program, uint32_t address) {
  const auto after = std::ranges::upper_bound(program.data, address, {}, &isa::DataChunk::address);
  if (after == program.data.begin()) return {};
  const auto& [start, bytes] = *std::prev(after);
  const std::span rest = std::span(bytes).subspan(std::min<size_t>(address - start, bytes.size()));
  const std::span head = rest.first(std::min(rest.size(), longest_name));
  return {head.begin(), std::ranges::find(head, 0)};
}

}  // namespace

std::vector<DataFile> read_data_files(std::span<const std::string> paths,
                                      const std::string& output) {
  Collector collector(output);
  for (const std::string& path : paths) collector.add(path, name_in_page(path));
  return collector.take();
}

std::vector<std::string> find_files_left_out(const isa::Program& program,
                                             std::span<const DataFile> packed) {
  std::set<fs::path> folders = {""};
  for (const isa::SourceFile& file : program.files)
    folders.insert(fs::path(file.path).parent_path());
  std::set<std::string> left_out;
  for (const isa::Symbol& symbol : program.symbols) {
    const fs::path name = symbol.is_text ? "" : string_at(program, symbol.address);
    const auto has_name = [&](const DataFile& file) {
      return file.place.filename() == name.filename();
    };
    if (!name.has_extension() || std::ranges::any_of(packed, has_name)) continue;
    for (const fs::path& folder : folders) {
      std::error_code error;
      if (!fs::is_regular_file(folder / name, error)) continue;
      left_out.insert((folder / name).generic_string());
      break;
    }
  }
  return {left_out.begin(), left_out.end()};
}

}  // namespace marsc::driver
