// Standard input, and what is typed for the console at a terminal or at the screen.
#pragma once

#include <optional>
#include <string>

#include "runtime/devices/world.h"
#include "runtime/hosts/process/output.h"
#include "runtime/hosts/process/stage/typist.h"
#include "runtime/hosts/process/stage/viewer.h"

namespace marsc::runtime {

class StandardInput {
 public:
  StandardInput(const RunOptions& options, Supervisor& supervisor, Descriptors& descriptors,
                Output& output, Viewer& viewer, Typist& typist)
      : options_(options),
        supervisor_(supervisor),
        descriptors_(descriptors),
        output_(output),
        viewer_(viewer),
        typist_(typist) {}

  bool is_typed() const;
  // As World::read_console. What was typed comes a line or a key at a time.
  std::string read(size_t size, Wanted wanted);

 private:
  std::string read_stream(size_t size);
  std::string typed_line();
  std::string typed_key();

  const RunOptions& options_;
  Supervisor& supervisor_;
  Descriptors& descriptors_;
  Output& output_;
  Viewer& viewer_;
  Typist& typist_;
  std::string typed_ahead_;  // as when text is pasted for a single key
};

}  // namespace marsc::runtime
