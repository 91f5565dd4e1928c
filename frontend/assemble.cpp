// The stages of an assembly, in order.
#include "frontend/assemble.h"

#include <algorithm>
#include <map>

#include "frontend/display/display_comments.h"
#include "frontend/layout/entry_point.h"
#include "frontend/layout/file_order.h"
#include "frontend/layout/parser.h"
#include "frontend/syntax/definitions.h"

namespace marsc::frontend {
namespace {

void choose_display(const Options& options, isa::Program& program) {
  if (options.display) {
    program.display = *options.display;
    program.display_origin = "--display";
  } else if (const auto stated = options.strict ? std::nullopt : find_display(program)) {
    program.display = stated->display;
    program.display_origin = stated->origin;
  }
}

std::optional<isa::Program> run_stages(Context& context, const std::vector<std::string>& sources,
                                       Listing& listing) {
  const FileOrder order = order_files(context, sources);

  std::deque<Unit> units;
  for (const std::string& path : order.paths) {
    apply_equivalences(context, units.emplace_back(read_unit(context, path)));
    context.reporter.end_stage();
  }

  Sections sections(context);
  for (Unit& unit : units) parse_unit(context, unit, sections);
  sections.data.link();
  context.reporter.end_stage();

  isa::Program program;
  program.settings = context.options.settings;
  program.text = sections.text.link();
  if (context.reporter.has_errors()) return std::nullopt;

  program.entry = choose_entry(context, sections.symbols, program, order.from_folder);
  program.data = sections.data.chunks();
  listing = sections.text.take_listing();
  program.symbols = sections.symbols.take();
  program.files = context.sources.take_files();
  program.index = context.index;
  choose_display(context.options, program);
  return program;
}

// Stages find their problems at different times, but a person reads a file from the top.
void sort_by_place(std::vector<Diagnostic>& diagnostics) {
  const auto outermost = [](const Diagnostic& d) -> const Location& {
    return d.trail.empty() ? d.location : d.trail.back().location;
  };
  std::map<std::string, size_t> ranks{{"", SIZE_MAX}};
  for (const Diagnostic& d : diagnostics) ranks.emplace(outermost(d).path, ranks.size());
  std::ranges::stable_sort(diagnostics, {}, [&](const Diagnostic& d) {
    return std::pair(ranks.at(outermost(d).path), outermost(d).line);
  });
}

}  // namespace

Assembly assemble(const Files& files, const std::vector<std::string>& sources,
                  const Options& options) {
  Context context(files, options);
  if (options.keep_index) context.index = std::make_shared<isa::SourceIndex>();
  Assembly assembly;
  try {
    assembly.program = run_stages(context, sources, assembly.listing);
  } catch (const AssemblyStopped&) {
    assembly.program = std::nullopt;
  }
  if (context.index) find_definitions(*context.index);
  assembly.index = context.index;
  assembly.diagnostics = context.reporter.take();
  if (!options.strict) sort_by_place(assembly.diagnostics);
  if (options.warnings_are_errors && !assembly.diagnostics.empty()) assembly.program.reset();
  return assembly;
}

}  // namespace marsc::frontend
