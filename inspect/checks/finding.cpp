#include "inspect/checks/finding.h"

#include <fmt/core.h>

#include <algorithm>

#include "isa/source_index.h"
#include "runtime/explain/words.h"

namespace marsc::inspect {
namespace {

// Points at the line's code, or at its label if it has none.
frontend::Remark remark_on(const isa::Program& program, isa::SourceLine line, std::string text) {
  constexpr size_t most_words = 12;  // a line of data may have thousands
  frontend::Remark remark{std::move(text), {program.files[line.file].path, line.line}};
  const isa::SourceIndex& index = isa::index_of(program);
  const isa::SplitLine split = index.line(line);
  if (split.words.empty()) return remark;

  const isa::SourceWord& first = split.words.front();
  const std::string_view last = split.words[std::min(split.words.size(), most_words) - 1].text;
  const std::string_view file = index.files[line.file].text;
  const size_t start = first.text.data() - file.data();
  const size_t line_start = file.rfind('\n', start) + 1;
  remark.location.column = index.column_of(first);
  remark.excerpt = {.before = std::string(file.substr(line_start, start - line_start)),
                    .span = std::string(first.text.data(), last.data() + last.size()),
                    .after = split.words.size() > most_words ? " ..." : ""};
  return remark;
}

}  // namespace

std::optional<Mistake> find_mistake(std::string_view name) {
  const auto found = std::ranges::find(mistake_names, name);
  if (found == mistake_names.end()) return std::nullopt;
  return static_cast<Mistake>(found - mistake_names.begin());
}

isa::SourceLine Finding::line() const { return runtime::line_of(*statement); }

frontend::Diagnostic to_diagnostic(const isa::Program& program, const Finding& finding) {
  const frontend::Remark head = remark_on(program, finding.line(), {});
  frontend::Diagnostic diagnostic{
      .severity = frontend::Severity::Warning,
      .message = fmt::format("{} [{}]", finding.message, name_of(finding.kind)),
      .location = head.location,
      .excerpt = head.excerpt};
  if (finding.line() != finding.statement->source) {
    diagnostic.remarks.push_back(
        remark_on(program, finding.statement->source, "at this line of the macro"));
  }
  for (const Finding::Note& note : finding.notes) {
    diagnostic.remarks.push_back(remark_on(program, note.line, note.text));
  }
  return diagnostic.suggest(finding.fix);
}

}  // namespace marsc::inspect
