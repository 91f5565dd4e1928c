#include "runtime/entry/options.h"

#include <fmt/core.h>
#include <getopt.h>

#include <algorithm>
#include <charconv>

#include "support/printable.h"

namespace marsc::runtime {
namespace {

constexpr int operand_code = 1;
constexpr int first_long_code = 256;
constexpr size_t help_column = 26, help_width = 100;

// A lone dash is standard output, and one before a digit is a sign.
bool looks_like_option(std::string_view word) {
  return word.size() > 1 && word[0] == '-' && (word[1] < '0' || word[1] > '9');
}

std::string without_value(std::string_view word) {
  return std::string(word.substr(0, word.find('=')));
}

// The options as getopt_long takes them.
struct Grammar {
  explicit Grammar(std::span<const OptionGroup> groups) {
    for (const OptionGroup& group : groups) {
      for (const Option& each : group.options) {
        const int code = each.letter != '\0' ? each.letter : first_long_code + std::ssize(names);
        const bool has_value = each.value_name != nullptr;
        names.push_back({each.name, has_value ? required_argument : no_argument, nullptr, code});
        if (each.letter != '\0') letters += fmt::format("{}{}", each.letter, has_value ? ":" : "");
        by_code[code] = &each;
      }
    }
    names.push_back({});
  }

  std::string letters = "-:";  // operands come in order, and nothing is printed
  std::vector<option> names;
  std::map<int, const Option*> by_code;
};

// Nothing if the option is not there. An abbreviation is refused, since one that works today would
// break when an option is added.
const Option* find_option(const Grammar& grammar, int code, const std::string& written) {
  const auto found = grammar.by_code.find(code == '?' || code == ':' ? optopt : code);
  if (found == grammar.by_code.end()) return nullptr;
  const bool is_abbreviated = written.starts_with("--") && written.substr(2) != found->second->name;
  return is_abbreviated ? nullptr : found->second;
}

}  // namespace

std::string OptionValues::text(std::string_view name, std::string_view otherwise) const {
  return contains(name) ? all(name).front() : std::string(otherwise);
}

std::vector<std::string> OptionValues::all(std::string_view name) const {
  return contains(name) ? by_name.find(name)->second : std::vector<std::string>();
}

int OptionValues::integer(std::string_view name, int least, int most, int otherwise) const {
  if (!contains(name)) return otherwise;
  const std::string digits = text(name);
  int value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  const bool is_number = error == std::errc() && end == digits.data() + digits.size();
  if (is_number && value >= least && value <= most) return value;
  throw std::runtime_error(fmt::format("--{} needs a number from {} to {}, not '{}'", name, least,
                                       most, printable_line(digits)));
}

UnknownOption::UnknownOption(const std::string& word)
    : runtime_error(fmt::format("unknown option '{}'", printable_line(word))), name(word) {}

OptionValues parse_options(std::vector<std::string> words, std::span<const OptionGroup> groups) {
  const Grammar grammar(groups);
  words.insert(words.begin(), "marsc");
  std::vector<char*> argv(words.size() + 1);
  std::ranges::transform(words, argv.begin(), [](std::string& word) { return word.data(); });

  OptionValues values;
  for (optind = 0; true;) {
    const int at = std::max(optind, 1);
    const int code = getopt_long(std::ssize(words), argv.data(), grammar.letters.c_str(),
                                 grammar.names.data(), nullptr);
    if (code == -1) break;
    if (code == operand_code) {
      values.operands.emplace_back(optarg);
      continue;
    }
    const std::string written = without_value(words[at]);
    const Option* option = find_option(grammar, code, written);
    if (option == nullptr) throw UnknownOption(written);
    if (code == '?') throw std::runtime_error(fmt::format("{} takes no value", written));
    if (code == ':') throw std::runtime_error(fmt::format("{} needs a value", written));
    if (optind == at + 2 && looks_like_option(optarg)) {
      throw std::runtime_error(
          fmt::format("{0} needs a value, but is followed by the option '{1}'; if that is the "
                      "value, write --{2}={1}",
                      written, printable_line(optarg), option->name));
    }
    if (values.contains(option->name) && !option->repeats) {
      throw std::runtime_error(fmt::format("--{} is given more than once", option->name));
    }
    values.by_name[option->name].emplace_back(option->value_name != nullptr ? optarg : "");
  }
  values.operands.insert(values.operands.end(), words.begin() + optind, words.end());
  return values;
}

std::string describe_options(std::span<const OptionGroup> groups) {
  std::string text;
  for (const OptionGroup& group : groups) {
    text += fmt::format("\n{}:\n", group.title);
    for (const Option& option : group.options) {
      std::string line = option.letter != '\0' ? fmt::format("  -{}, ", option.letter) : "  ";
      line += fmt::format("--{} {}", option.name, option.value_name ? option.value_name : "");
      line.resize(std::max(line.size() + 2, help_column), ' ');
      for (line += option.help; line.size() > help_width;) {
        const size_t gap = line.rfind(' ', help_width);
        text += line.substr(0, gap) + '\n';
        line.replace(0, gap + 1, help_column, ' ');
      }
      text += line + '\n';
    }
  }
  return text;
}

}  // namespace marsc::runtime
