#include "backend/cpp/text/comments.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "backend/cpp/text/layout.h"

namespace marsc::backend::cpp {
namespace {

// Code from a macro is shown at the call.
isa::SourceLine place_of(const isa::Statement& statement) {
  return statement.macro_call.line != 0 ? statement.macro_call : statement.source;
}

std::string_view without_indent(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(" \t"), text.size()));
}

}  // namespace

Commenter::Commenter(const isa::Program& program, const isa::SourceIndex& sources,
                     std::span<const Routine> routines)
    : program_(program), sources_(sources) {
  std::set<uint32_t> shown;
  for (const Routine& routine : routines) {
    for (const Line& line : routine.body) {
      if (line.pc) shown.insert(*line.pc);
    }
  }
  adopt_lines_without_code(shown);
}

void Commenter::adopt_lines_without_code(const std::set<uint32_t>& shown) {
  std::vector<isa::SourceLine> orphans;
  std::optional<uint32_t> previous;
  for (const isa::Statement& statement : program_.text) {
    const isa::Symbol* label = program_.symbol_at_or_before(statement.address);
    if (label != nullptr && label->address == statement.address) {
      if (previous) after_[*previous] = orphans;
      orphans.clear();
      previous.reset();
    }
    const isa::SourceLine place = place_of(statement);
    if (!shown.contains(statement.address)) {
      if (statement.part == 0) orphans.push_back(place);
      continue;
    }
    std::erase(orphans, place);
    before_[statement.address] = std::exchange(orphans, {});
    previous = statement.address;
  }
  if (previous) after_[*previous] = orphans;
}

std::string Commenter::opening_of(uint32_t file) {
  const auto is_comment = [&](uint32_t number) {
    const isa::SplitLine line = sources_.line({file, number});
    return line.label.empty() && line.code.empty() && line.comment.data() != nullptr;
  };
  std::string text;
  for (uint32_t number = 1; is_comment(number) && given_.insert({file, number}).second; ++number) {
    text += comment_lines(0, sources_.line({file, number}).comment);
  }
  return text;
}

std::string Commenter::above(isa::SourceLine source, int depth) {
  uint32_t first = source.line;
  while (first > 1 && sources_.line({source.file, first - 1}).code.empty() &&
         !given_.contains({source.file, first - 1})) {
    --first;
  }
  std::string text;
  for (uint32_t number = first; number < source.line; ++number) {
    const std::string_view comment = sources_.line({source.file, number}).comment;
    given_.insert({source.file, number});
    if (comment.data() != nullptr) text += comment_lines(depth, comment);
  }
  return text;
}

std::string Commenter::own_comment(isa::SourceLine source, int depth) {
  const std::string_view comment = sources_.line(source).comment;
  const std::string text = above(source, depth);
  const bool is_new = !comment.empty() && remarked_.insert({source.file, source.line}).second;
  return is_new ? text + comment_lines(depth, comment) : text;
}

// The line's number, and the first time also its comment, or else the macro that it calls.
std::string Commenter::remark(const isa::Statement& statement, uint32_t file) {
  const isa::SourceLine place = place_of(statement);
  std::string text = std::to_string(place.line);
  if (place.file != file) {
    const std::string& path = program_.files[place.file].path;
    text = fmt::format("{}:{}", path.substr(path.rfind('/') + 1), text);
  }
  if (!remarked_.insert({place.file, place.line}).second) return text;
  const isa::SplitLine line = sources_.line(place);
  const bool shows_call = line.comment.empty() && statement.macro_call.line != 0;
  return fmt::format("{}  {}", text, shows_call ? line.code : without_indent(line.comment));
}

std::string Commenter::render(const Routine& routine, const std::string& name) {
  const isa::Statement* head = program_.statement_at(routine.address);
  const isa::SourceLine start = head != nullptr ? place_of(*head) : isa::SourceLine();
  std::string text = head != nullptr ? opening_of(start.file) : "";
  if (!text.empty()) text += '\n';
  text += above(start, 0);
  text += code_lines(0, fmt::format("void {}() {{", name),
                     head ? fmt::format("{}:{}", program_.files[start.file].path, start.line) : "");

  isa::SourceLine last_place;
  for (const Line& line : routine.body) {
    const isa::Statement* statement = line.pc ? program_.statement_at(*line.pc) : nullptr;
    const int inner = line.depth + (line.code.starts_with('}') ? 1 : 0);
    const int depth = line.code.ends_with(':') ? line.depth - 1 : line.depth;
    std::string remark_text;
    if (statement != nullptr) {
      for (isa::SourceLine orphan : before_[*line.pc]) text += own_comment(orphan, inner);
      const isa::SourceLine place = place_of(*statement);
      text += above(place, inner);
      if (std::exchange(last_place, place) != place) remark_text = remark(*statement, start.file);
    }
    if (!line.label.empty()) {
      const size_t number_end = std::min(remark_text.find("  "), remark_text.size());
      remark_text.insert(number_end, fmt::format("{}{}:", number_end != 0 ? "  " : "", line.label));
    }
    text += code_lines(depth, line.code, remark_text);
    if (statement == nullptr) continue;
    const int next = line.depth + (line.code.ends_with('{') ? 1 : 0);
    for (isa::SourceLine orphan : after_[*line.pc]) text += own_comment(orphan, next);
  }
  return text + "}\n";
}

}  // namespace marsc::backend::cpp
