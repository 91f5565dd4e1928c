// A world that is a plain value: its input and files are strings, and it never waits.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "runtime/devices/world.h"

namespace marsc::test {

struct ScriptedWorld : runtime::World {
  std::string input;
  bool input_is_whole = true;  // or else more may yet be added
  std::map<std::string, std::string> files;
  std::string output;
  std::string errors;

  // Asked at each read and each sleep. True makes the session return for it.
  std::function<bool()> hesitates = [] { return false; };
  std::function<void()> on_frame = [] {};

  void print(runtime::Stream stream, std::string_view text) override {
    (stream == runtime::Stream::Output ? output : errors) += text;
  }

  std::string read_console(uint64_t position, size_t size, runtime::Wanted wanted) override {
    const bool must_wait = position == input.size() && !input_is_whole;
    if (wanted != runtime::Wanted::WhatCame && (must_wait || hesitates())) {
      throw runtime::NoAnswerYet{};
    }
    return input.substr(position, size);
  }

  std::optional<runtime::FileId> open_file(const std::string& name,
                                           runtime::OpenMode mode) override {
    if (mode == runtime::OpenMode::Read && !files.contains(name)) return std::nullopt;
    if (mode == runtime::OpenMode::Replace) files[name].clear();
    opened_.push_back({name, files[name].size()});
    return opened_.size() - 1;
  }

  std::ptrdiff_t read_file(runtime::FileId file, uint64_t position,
                           std::span<char> buffer) override {
    if (hesitates()) throw runtime::NoAnswerYet{};
    const std::string& contents = files[opened_[file].name];
    return contents.copy(buffer.data(), buffer.size(),
                         std::min<uint64_t>(position, contents.size()));
  }

  bool write_file(runtime::FileId file, uint64_t position, std::string_view bytes) override {
    files[opened_[file].name].replace(opened_[file].length + position, bytes.size(), bytes);
    return true;
  }

  uint64_t elapsed_ms() override { return 0; }
  uint64_t epoch_ms() override { return 0; }
  uint64_t fresh_seed() override { return 0; }
  bool sleep(uint32_t /*ms*/) override { return !hesitates(); }
  void frame_ended() override { on_frame(); }

 private:
  struct Opened {
    std::string name;
    size_t length;
  };
  std::vector<Opened> opened_;
};

}  // namespace marsc::test
