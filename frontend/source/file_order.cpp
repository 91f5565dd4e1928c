// Expands folders and --project into lists of files.
#include "frontend/source/file_order.h"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "frontend/syntax/unit.h"
#include "support/unicode.h"

namespace marsc::frontend {
namespace {

namespace fs = std::filesystem;

fs::path identity(const fs::path& path) {
  std::error_code error;
  const fs::path resolved = fs::canonical(path, error);
  return error ? path : resolved;
}

// The `.asm` files by name, then the `.s` files by name.
std::vector<std::string> list_sources(Context& context, const fs::path& folder) {
  std::set<std::pair<std::string, std::string>> found;
  std::error_code error;
  for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, error)) {
    const fs::path name = entry.path().filename();
    const std::string extension = lower_case(name.extension().native());
    // macOS leaves a `._main.asm` of metadata beside each file that it zips.
    const bool hidden = name.native().starts_with('.') && !context.options.strict;
    std::error_code unreadable;
    if ((extension == ".asm" || extension == ".s") && !hidden &&
        entry.is_regular_file(unreadable)) {
      found.emplace(extension, folder / name);
    }
  }
  if (error) {
    context.reporter.report(Problem::Unreadable, {}, {}, folder.native(), error.message());
    throw AssemblyStopped();
  }
  std::vector<std::string> paths;
  paths.reserve(found.size());
  for (const auto& [extension, path] : found) paths.push_back(path);
  return paths;
}

struct Candidate {
  std::string path;
  bool defines_main = false;
  bool declares_main_global = false;
  bool broken = false;
};

// Reads the file in a context of its own, so that its errors are left for the real assembly.
Candidate survey(Context& context, const std::string& path, std::set<fs::path>& included) {
  Candidate candidate{path};
  Context trial(context.named_sources, context.options);
  try {
    const Unit unit = read_unit(trial, path);
    for (const Unit::Entry& entry : unit.lines) {
      Tokens tokens = unit.tokens_of(entry);
      if (starts_with_label(tokens)) {
        candidate.defines_main |= tokens[0].text() == "main";
        tokens = tokens.subspan(2);
      }
      candidate.declares_main_global |= !tokens.empty() && tokens[0].is(Directive::Globl) &&
                                        std::ranges::count(tokens, "main", &Token::text) != 0;
    }
  } catch (const AssemblyStopped&) {
    candidate.broken = true;
  }
  for (uint32_t file = 1; file < trial.sources.file_count(); ++file) {
    included.insert(identity(trial.sources.file(file).path));
  }
  context.spend(context.surveyed_bytes, trial.source_bytes.spent, {});
  return candidate;
}

std::vector<Candidate> survey_folder(Context& context, const std::string& folder) {
  std::set<fs::path> included;
  std::vector<Candidate> all;
  for (const std::string& path : list_sources(context, folder)) {
    all.push_back(included.contains(identity(path)) ? Candidate{path}
                                                    : survey(context, path, included));
  }
  if (all.empty()) {
    context.reporter.report(Problem::NoSources, {}, {}, folder);
    throw AssemblyStopped();
  }
  std::vector<Candidate> outermost = all;
  std::erase_if(outermost, [&](const Candidate& c) { return included.contains(identity(c.path)); });
  // If all include each other, assembling one of them shows the cycle.
  return outermost.empty() ? std::vector{all.front()} : outermost;
}

std::string entry_file(Context& context, const std::string& folder,
                       const std::vector<Candidate>& candidates) {
  // Showing its error helps more than asking which is the entry file.
  const auto broken = std::ranges::find_if(candidates, &Candidate::broken);
  if (broken != candidates.end()) return broken->path;

  using Rule = bool (*)(const Candidate&);
  const Rule rules[] = {
      [](const Candidate& c) { return c.defines_main && c.declares_main_global; },
      [](const Candidate& c) { return c.defines_main; },
      [](const Candidate& c) {
        return lower_case(fs::path(c.path).filename().native()) == "main.asm";
      },
      [](const Candidate& /*only one*/) { return true; },
  };
  for (const Rule rule : rules) {
    if (std::ranges::count_if(candidates, rule) == 1) {
      return std::ranges::find_if(candidates, rule)->path;
    }
  }
  const auto with_main = std::ranges::find_if(candidates, rules[1]);
  const bool several = with_main != candidates.end();
  const std::string& example = (several ? *with_main : candidates.front()).path;
  context.reporter.report(Problem::NoEntryFile, {}, {}, folder)
      .suggest(several ? "several files have a label 'main'" : "no file has a label 'main'")
      .suggest(fmt::format("name the file: '{0}' for a program of one file, or '{0} {1}' to take "
                           "the rest of the folder too",
                           example, folder));
  throw AssemblyStopped();
}

}  // namespace

FileOrder order_files(Context& context) {
  FileOrder order;
  std::set<fs::path> seen;
  // MARS assembles a file as often as it is named.
  const bool keep_repeats = context.options.strict && !context.options.project;
  const auto add = [&](const std::string& path) {
    if (keep_repeats || seen.insert(identity(path)).second) order.paths.push_back(path);
  };

  for (const std::string& source : context.named_sources) {
    const bool is_first = order.paths.empty();
    std::error_code error;
    if (!context.options.strict && fs::is_directory(source, error)) {
      order.from_folder = true;
      const std::vector<Candidate> candidates = survey_folder(context, source);
      if (is_first) add(entry_file(context, source, candidates));
      for (const Candidate& candidate : candidates) add(candidate.path);
      continue;
    }
    add(source);
    if (is_first && context.options.project) {
      std::ranges::for_each(list_sources(context, fs::path(source).parent_path()), add);
    }
  }
  return order;
}

}  // namespace marsc::frontend
