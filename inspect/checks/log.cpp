#include "inspect/checks/log.h"

#include <algorithm>

#include "isa/source_index.h"

namespace marsc::inspect {
namespace {

std::string_view take_word(std::string_view& text) {
  constexpr std::string_view separators = " \t,:;.()";
  text.remove_prefix(std::min(text.find_first_not_of(separators), text.size()));
  const std::string_view word = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(word.size());
  return word;
}

// The kinds may be followed by a reason. With nothing after `ignore`, it means all of them.
MistakeSet silenced_by(std::string_view comment) {
  constexpr std::string_view marker = "marsc:";
  const size_t start = comment.find(marker);
  if (start == std::string_view::npos) return {};
  comment.remove_prefix(start + marker.size());
  if (take_word(comment) != "ignore") return {};
  MistakeSet kinds;
  std::string_view word = take_word(comment);
  if (word.empty()) return ~kinds;
  for (; const std::optional<Mistake> kind = find_mistake(word); word = take_word(comment)) {
    kinds[static_cast<size_t>(*kind)] = true;
  }
  return kinds;
}

}  // namespace

Log::Log(const isa::Program& program, MistakeSet ignored) : program_(&program), ignored_(ignored) {
  const isa::SourceIndex& index = isa::index_of(program);
  for (const isa::SourceIndex::File& file : index.files) {
    for (const isa::SourceWord& word : file.words) {
      if (word.kind != isa::SourceWord::Kind::Comment) continue;
      const MistakeSet kinds = silenced_by(word.text);
      if (kinds.none()) continue;
      const isa::SplitLine line = index.line(word.source);
      const bool is_alone = line.label.empty() && line.code.empty();
      silences_.push_back({{word.source.file, is_alone ? 0 : word.source.line}, kinds});
    }
  }
}

bool Log::is_silenced(const Finding& finding) const {
  const auto kind = static_cast<size_t>(finding.kind);
  return ignored_[kind] || std::ranges::any_of(silences_, [&](const Silence& silence) {
           if (!silence.kinds[kind]) return false;
           if (silence.where.line == 0) return silence.where.file == finding.line().file;
           return silence.where == finding.line() || silence.where == finding.statement->source ||
                  std::ranges::count(finding.notes, silence.where, &Finding::Note::line) != 0;
         });
}

void Log::withdraw(Mistake kind) {
  std::erase_if(causes_, [&](const auto& cause) { return cause.first == kind; });
  std::erase_if(findings_, [&](const Finding& finding) { return finding.kind == kind; });
}

bool Log::add(Finding finding) {
  // Code that a program made for itself has no line.
  if (finding.statement == nullptr || is_silenced(finding)) return false;
  const auto is_same = [&](const Finding& other) {
    return other.kind == finding.kind && other.line() == finding.line() &&
           other.message == finding.message;
  };
  if (std::ranges::none_of(findings_, is_same)) findings_.push_back(std::move(finding));
  return true;
}

}  // namespace marsc::inspect
