// The way into the front end: source files to a Program.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "frontend/diagnostics/diagnostic.h"
#include "frontend/layout/listing.h"
#include "frontend/source/files.h"
#include "frontend/source/options.h"
#include "isa/source_index.h"

namespace marsc::frontend {

struct Assembly {
  std::optional<isa::Program> program;            // empty if there were errors
  std::vector<Diagnostic> diagnostics;            // see render.h
  Listing listing;                                // with Options::keep_listing
  std::shared_ptr<const isa::SourceIndex> index;  // with Options::keep_index, even after errors
};

// Each of `sources`, of which there is at least one, is a file or a folder.
Assembly assemble(const Files& files, const std::vector<std::string>& sources,
                  const Options& options = {});

}  // namespace marsc::frontend
