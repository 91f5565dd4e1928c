#include "driver/compare/difference.h"

#include <algorithm>
#include <iterator>
#include <set>

#include "driver/compare/wording.h"
#include "support/printable.h"

namespace marsc::driver {
namespace {

using Kind = Difference::Kind;

constexpr size_t most_words = 64;

std::string spell_word(uint32_t value) {
  return fmt::format("{:#010x} ({})", value, static_cast<int32_t>(value));
}

// The text around `offset`, within its line.
std::string excerpt(std::string_view text, size_t offset) {
  constexpr size_t reach = 30;
  const size_t line_start = text.substr(0, offset).rfind('\n') + 1;
  const size_t start = std::max(line_start, offset - std::min(offset, reach));
  const size_t line_end = std::min(text.find('\n', offset), text.size());
  const size_t end = std::min(line_end, offset + reach);
  return fmt::format("\"{}{}\"{}", printable_line(text.substr(start, end - start)),
                     end == line_end && end < text.size() ? "\\n" : "",
                     end == text.size() ? " and no more" : "");
}

std::string name_word(const isa::Program& program, uint32_t address) {
  std::string word = fmt::format("the word at {:#010x}", address);
  const isa::Display& display = program.display;
  const isa::Symbol* label = program.symbol_at_or_before(address);
  const isa::MemoryLayout& layout = program.layout();
  if (label != nullptr && !label->is_text && layout.data.contains(address) &&
      address < layout.heap_base) {
    return fmt::format("{} ({}+{})", word, printable_line(label->name), address - label->address);
  }
  const uint32_t unit = (address - display.base) / 4;
  if (unit >= display.units()) return word;
  return fmt::format("{} (column {}, row {} of the display)", word, unit % display.columns(),
                     unit / display.columns());
}

class Comparer {
 public:
  Comparer(const isa::Program& program, const Transcript& expected, const Transcript& actual)
      : program_(program), expected_(expected), actual_(actual) {}

  std::vector<Difference> run() {
    compare_frames();
    compare_text(Kind::Output, "standard output", [](const Transcript& t) { return &t.output; });
    if (actual_.errors) {
      compare_text(Kind::Output, "standard error", [](const Transcript& t) { return &*t.errors; });
    }
    compare_files();
    compare_endings();
    compare_memory();
    compare_registers();
    return std::move(found_);
  }

 private:
  void compare_frames() {
    const auto [one, other] = std::ranges::mismatch(expected_.frames, actual_.frames);
    if (one == expected_.frames.end() && other == actual_.frames.end()) return;
    const size_t index = one - expected_.frames.begin();
    const auto spell = [index](const Transcript& run) -> std::string {
      if (index == run.frames.size()) return "never reached";
      return fmt::format("ends at step {} with picture {:08x}", grouped(run.frames[index].steps),
                         run.frames[index].crc);
    };
    found_.push_back({Kind::Frame, "frame " + grouped(index + 1), spell(expected_), spell(actual_),
                      [index](const Transcript& part) { return part.frames.size() > index; }});
  }

  // `text_of` gives null for a file that was not written.
  void compare_text(Kind kind, const std::string& name,
                    const std::function<const std::string*(const Transcript&)>& text_of) {
    const std::string* expected = text_of(expected_);
    const std::string* actual = text_of(actual_);
    if (expected == nullptr || actual == nullptr) {
      const auto spell = [](const std::string* text) { return text ? "written" : "not written"; };
      found_.push_back({kind, name, spell(expected), spell(actual),
                        [=](const Transcript& part) { return text_of(part) != nullptr; }});
      return;
    }
    if (*expected == *actual) return;
    const auto place = std::ranges::mismatch(*expected, *actual).in1;
    const size_t offset = place - expected->begin();
    const size_t line = 1 + std::count(expected->begin(), place, '\n');
    found_.push_back({kind, fmt::format("line {} of {}", grouped(line), name),
                      excerpt(*expected, offset), excerpt(*actual, offset),
                      [=](const Transcript& part) {
                        return text_of(part) != nullptr && text_of(part)->size() > offset;
                      }});
  }

  void compare_files() {
    std::set<std::string> paths;
    for (const Transcript* run : {&expected_, &actual_}) {
      for (const auto& file : run->files) paths.insert(file.first);
    }
    for (const std::string& path : paths) {
      compare_text(Kind::File, "the file " + printable_line(path), [path](const Transcript& t) {
        return t.files.contains(path) ? &t.files.at(path) : nullptr;
      });
    }
  }

  void compare_endings() {
    const auto differ = [&](Kind kind, const char* subject, const auto& spell) {
      Difference difference{kind, subject, spell(expected_), spell(actual_)};
      if (difference.expected != difference.actual) found_.push_back(std::move(difference));
    };
    differ(Kind::Ending, "the ending", [&](const Transcript& run) {
      if (run.ending == "limit") return fmt::format("still running, at {:#010x}", run.pc);
      const bool has_fault = actual_.outcome && run.outcome->ending == runtime::Ending::Fault;
      if (!has_fault) return run.ending;
      return fmt::format("{} ({})", run.ending, printable_line(run.outcome->fault.mars_message));
    });
    differ(Kind::Steps, "the number of steps", [](const auto& run) { return grouped(run.steps); });
  }

  void compare_memory() {
    if (expected_.memory == actual_.memory) return;
    std::vector<MemoryWord> unmatched;
    const auto both = [](MemoryWord word) { return std::pair(word.address, word.value); };
    std::ranges::set_symmetric_difference(expected_.memory, actual_.memory,
                                          std::back_inserter(unmatched), {}, both, both);
    const auto repeats = std::ranges::unique(unmatched, {}, &MemoryWord::address);
    unmatched.resize(std::min(most_words, unmatched.size() - repeats.size()));
    for (const MemoryWord& word : unmatched) {
      const uint32_t address = word.address;
      const uint32_t value = expected_.word_at(address);
      found_.push_back({Kind::Memory, name_word(program_, address), spell_word(value),
                        spell_word(actual_.word_at(address)),
                        [=](const Transcript& part) { return part.word_at(address) == value; }});
    }
  }

  void compare_registers() {
    for (size_t index = 0; index < actual_.registers.size(); ++index) {
      const uint32_t value = expected_.registers.at(index);
      if (value == actual_.registers[index]) continue;
      found_.push_back({Kind::Register, "register " + register_name(index), spell_word(value),
                        spell_word(actual_.registers[index]),
                        [=](const Transcript& part) { return part.registers[index] == value; }});
    }
  }

  const isa::Program& program_;
  const Transcript& expected_;
  const Transcript& actual_;
  std::vector<Difference> found_;
};

}  // namespace

std::vector<Difference> find_differences(const isa::Program& program, const Transcript& expected,
                                         const Transcript& actual) {
  return Comparer(program, expected, actual).run();
}

std::string describe(const Difference& difference, std::string_view engine) {
  return fmt::format("  {}\n    {:<14}{}\n    {:<14}{}\n", difference.subject, "interpreter",
                     difference.expected, engine, difference.actual);
}

}  // namespace marsc::driver
