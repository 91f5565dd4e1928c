// Node's main thread keeps the time, and is handed all that it would have to say.
#include "runtime/hosts/process/run.h"
#include "runtime/hosts/process/supervisor.h"
#include "runtime/os/node/host.h"
#include "runtime/record/report.h"

namespace marsc::runtime {

struct TimeoutGuard::Watch {};

TimeoutGuard::TimeoutGuard(const RunOptions& options) {
  if (time_limit(options) == Instant::max()) return;
  Outcome outcome;
  outcome.ending = Ending::TimeLimit;
  outcome.timeout = *options.timeout;
  std::string message;
  RunOptions quiet = options;
  quiet.report.clear();
  quiet.streams.errors = [&](std::string_view text) { message += text; };
  const int status = conclude({}, quiet, outcome);
  node::call("watch", node::milliseconds(time_limit(options) - now()), status, message,
             options.report, json_report({}, outcome));
  watch_ = std::make_unique<Watch>();
}

TimeoutGuard::~TimeoutGuard() {
  if (watch_) node::call("unwatch");
}

}  // namespace marsc::runtime
