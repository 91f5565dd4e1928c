// Valgrind's manual has the format, as "Callgrind Format Specification".
#include <fmt/core.h>

#include "inspect/profile/profile.h"
#include "support/printable.h"

namespace marsc::inspect {

std::string to_callgrind(const isa::Program& program, const Profile& profile) {
  // A number in front keeps a name that starts with a parenthesis from being taken for one.
  const auto file = [&](isa::SourceLine source) {
    return fmt::format("({}) {}", source.file + 1, printable_line(program.files[source.file].path));
  };
  const auto name = [&](size_t routine) {
    return fmt::format("({}) {}", routine + 1, profile.routines[routine].name);
  };
  std::string text = fmt::format(
      "# callgrind format\nversion: 1\ncreator: marsc\npositions: line\n"
      "events: Instructions\nsummary: {}\n",
      profile.steps);
  for (size_t i = 0; i < profile.routines.size(); ++i) {
    const Profile::Routine& routine = profile.routines[i];
    text += fmt::format("\nfl={}\nfn={}\n", file(routine.source), name(i));
    uint32_t current = routine.source.file;
    const auto move_to = [&](isa::SourceLine source) {
      if (source.file != current) text += fmt::format("fi={}\n", file(source));
      current = source.file;
    };
    for (const Profile::Line& line : routine.lines) {
      move_to(line.source);
      text += fmt::format("{} {}\n", line.source.line, line.steps);
    }
    for (const Profile::Call& call : routine.callees) {
      const isa::SourceLine target = profile.routines[call.callee].source;
      move_to(call.source);
      text += fmt::format("cfi={}\ncfn={}\ncalls={} {}\n{} {}\n", file(target), name(call.callee),
                          call.count, target.line, call.source.line, call.steps);
    }
  }
  return text;
}

}  // namespace marsc::inspect
