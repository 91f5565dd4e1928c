// A command's options as a table, which gives both the parser and the help.
#pragma once

#include <map>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace marsc::runtime {

struct Option {
  const char* name;
  const char* value_name;  // null for a switch
  std::string help;
  char letter = '\0';
  bool repeats = false;
};

struct OptionGroup {
  std::string_view title;
  std::vector<Option> options;
};

struct OptionValues {
  std::map<std::string, std::vector<std::string>, std::less<>> by_name;
  std::vector<std::string> operands;

  bool contains(std::string_view name) const { return by_name.contains(name); }
  std::string text(std::string_view name, std::string_view otherwise = "") const;
  std::vector<std::string> all(std::string_view name) const;
  // Throws std::runtime_error for anything but a whole number from `least` to `most`.
  int integer(std::string_view name, int least, int most, int otherwise) const;
};

struct UnknownOption : std::runtime_error {
  explicit UnknownOption(const std::string& word);

  std::string name;
};

// Throws std::runtime_error, also where an option would take the next one as its value.
OptionValues parse_options(std::vector<std::string> words, std::span<const OptionGroup> groups);

std::string describe_options(std::span<const OptionGroup> groups);

}  // namespace marsc::runtime
