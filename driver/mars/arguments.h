// MARS's own command line, which is bare words in any order.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "driver/commands.h"
#include "frontend/source/options.h"

namespace marsc::driver::mars {

enum class Radix : uint8_t { Hex, Decimal, Ascii };

struct ShownRegister {
  std::string name;  // as typed, with a `$`
  uint32_t number;
  bool is_float;
};

// MARS compares addresses as signed numbers.
struct Range {
  int32_t low;
  int32_t high;
};

struct Dump {
  std::string segment;
  std::string format;
  std::string path;
};

struct Request {
  std::vector<std::string> files;  // absolute
  frontend::Options assembly{.strict = true};
  std::vector<std::string> program_arguments;
  int32_t step_limit = -1;  // none unless it is positive
  int32_t assembly_error_status = 0;
  int32_t run_error_status = 0;

  std::vector<ShownRegister> registers;
  std::vector<Range> ranges;
  std::vector<Dump> dumps;
  Radix radix = Radix::Hex;

  bool assemble_only = false;
  bool brief = false;
  bool count_instructions = false;
  bool debug = false;
  bool no_banner = false;
  bool messages_to_stderr = false;

  std::string complaints;  // lines to print
  bool valid = true;
};

Request read_request(const Arguments& arguments);

// `low-high`, both aligned and in order.
std::optional<Range> parse_range(std::string_view text);

}  // namespace marsc::driver::mars
