// Tries each word as an option, a register, a file, a step limit and an address range, in the order
// of MarsLaunch.parseCommandArgs. The complaints are MARS's words (Sanderson and Vollmar, MIT).
#include "driver/mars/arguments.h"

#include <algorithm>
#include <filesystem>
#include <span>

#include "frontend/syntax/lexer.h"
#include "frontend/syntax/numbers.h"
#include "support/printable.h"
#include "support/unicode.h"

namespace marsc::driver::mars {
namespace {

using Words = std::span<const std::string>;

struct Switch {
  std::string_view word;
  void (*apply)(Request&);
};

// clang-format off
constexpr Switch switches[] = {
    {"a",     [](Request& r) { r.assemble_only = true; }},
    {"ad",    [](Request& r) { r.assemble_only = r.debug = true; }},
    {"da",    [](Request& r) { r.assemble_only = r.debug = true; }},
    {"d",     [](Request& r) { r.debug = true; }},
    {"b",     [](Request& r) { r.brief = true; }},
    {"ic",    [](Request& r) { r.count_instructions = true; }},
    {"me",    [](Request& r) { r.messages_to_stderr = true; }},
    {"nc",    [](Request& r) { r.no_banner = true; }},
    {"hex",   [](Request& r) { r.radix = Radix::Hex; }},
    {"dec",   [](Request& r) { r.radix = Radix::Decimal; }},
    {"ascii", [](Request& r) { r.radix = Radix::Ascii; }},
    {"p",     [](Request& r) { r.assembly.project = true; }},
    {"sm",    [](Request& r) { r.assembly.start_at_main = true; }},
    {"np",    [](Request& r) { r.assembly.pseudo_instructions = false; }},
    {"ne",    [](Request& r) { r.assembly.pseudo_instructions = false; }},
    {"we",    [](Request& r) { r.assembly.warnings_are_errors = true; }},
    {"db",    [](Request& r) { r.assembly.settings.delayed_branching = true; }},
    {"smc",   [](Request& r) { r.assembly.settings.self_modifying = true; }},
};
// clang-format on

void complain(Request& request, std::string_view complaint, std::string_view word = {}) {
  request.complaints.append(complaint).append(printable(word)).append("\n");
}

void reject(Request& request, std::string_view complaint, std::string_view word = {}) {
  complain(request, complaint, word);
  request.valid = false;
}

void read_layout(Request& request, const std::string& name) {
  const auto layout = std::ranges::find(isa::memory_layouts, name, &isa::MemoryLayout::name);
  if (layout == isa::memory_layouts.end()) {
    reject(request, "Invalid memory configuration: ", name);
  } else {
    request.assembly.settings.layout =
        static_cast<isa::Layout>(layout - isa::memory_layouts.begin());
  }
}

// Gives the number of words that the option took, which is 0 if `words` does not start with one.
size_t read_option(Request& request, Words words) {
  const std::string word = lower_case(words[0]);
  if (const auto known = std::ranges::find(switches, word, &Switch::word);
      known != std::end(switches)) {
    known->apply(request);
    return 1;
  }
  if (word == "pa") {
    request.program_arguments.assign(words.begin() + 1, words.end());
    return words.size();
  }
  if (word == "mc") {
    read_layout(request, words.size() > 1 ? words[1] : "");
    return std::min<size_t>(2, words.size());
  }
  if (word == "dump" && words.size() < 4) {
    reject(request, "Dump command line argument requires a segment, format and file name.");
    return 1;
  }
  if (word == "dump") {
    request.dumps.push_back({words[1], words[2], words[3]});
    return 4;
  }
  const bool sets_status = word.starts_with("ae") || word.starts_with("se");
  const auto status = sets_status ? frontend::decode_integer(word.substr(2)) : std::nullopt;
  if (!status) return 0;
  (word[0] == 'a' ? request.assembly_error_status : request.run_error_status) = *status;
  return 1;
}

bool read_register(Request& request, const std::string& word) {
  const std::string name = word.starts_with('$') ? word : "$" + word;
  const frontend::Token token = frontend::classify(name);
  const bool is_float = token.is(frontend::TokenKind::FloatRegister);
  if ((is_float || token.is(frontend::TokenKind::Register)) && token.value() >= 0) {
    request.registers.push_back({name, static_cast<uint32_t>(token.value()), is_float});
    return true;
  }
  if (name == word) complain(request, "Invalid Register Name: ", word);
  return name == word;
}

bool looks_like_range(std::string_view word) {
  const size_t dash = word.find('-');
  return dash != std::string_view::npos && dash > 0 && dash + 1 < word.size();
}

void read_operand(Request& request, const std::string& word) {
  std::error_code error;
  if (std::filesystem::exists(word, error)) {
    request.files.push_back(std::filesystem::absolute(word));
  } else if (const auto limit = frontend::decode_integer(word)) {
    request.step_limit = *limit;
  } else if (const auto range = parse_range(word)) {
    request.ranges.push_back(*range);
  } else if (looks_like_range(word)) {
    reject(request, "Invalid/unaligned address or invalid range: ", word);
  } else {
    reject(request, "Invalid Command Argument: ", word);
  }
}

}  // namespace

Request read_request(const Arguments& arguments) {
  Request request;
  // These two count wherever they stand, even among the program's arguments.
  for (const std::string& word : arguments) {
    request.messages_to_stderr |= lower_case(word) == "me";
    request.no_banner |= lower_case(word) == "nc";
  }
  for (Words words = arguments; !words.empty();) {
    const size_t taken = read_option(request, words);
    if (taken == 0 && !read_register(request, words[0])) read_operand(request, words[0]);
    words = words.subspan(std::max<size_t>(taken, 1));
  }
  return request;
}

std::optional<Range> parse_range(std::string_view text) {
  if (!looks_like_range(text)) return std::nullopt;
  const auto low = frontend::parse_integer(text.substr(0, text.find('-')));
  const auto high = frontend::parse_integer(text.substr(text.find('-') + 1));
  if (!low || !high || *low > *high || *low % 4 != 0 || *high % 4 != 0) return std::nullopt;
  return Range{*low, *high};
}

}  // namespace marsc::driver::mars
