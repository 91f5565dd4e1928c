#include "runtime/record/report.h"

#include <nlohmann/json.hpp>

#include "runtime/explain/explain.h"

namespace marsc::runtime {

std::string json_report(const isa::Program& program, const Outcome& outcome) {
  using Json = nlohmann::ordered_json;
  Json report = {{"ending", name_of(outcome.ending)},
                 {"status", exit_status(outcome)},
                 {"steps", outcome.steps},
                 {"interpreted_steps", outcome.interpreted_steps},
                 {"interpreted_share", outcome.interpreted_share()},
                 {"frames", outcome.frames},
                 {"seconds", outcome.seconds}};
  if (outcome.ending == Ending::Exit) report["exit_value"] = outcome.exit_value;
  if (outcome.ending == Ending::Signal) report["signal"] = outcome.signal;
  if (!outcome.failure.empty()) report["failure"] = outcome.failure;
  if (outcome.ending == Ending::Fault) {
    const Fault& fault = outcome.fault;
    Json& details = report["fault"];
    details = {
        {"message", explain(program, fault).cause}, {"cause", fault.cause}, {"pc", fault.pc}};
    if (fault.cause == cause::load || fault.cause == cause::store) {
      details["address"] = fault.address;
    }
    if (const isa::Statement* statement = program.statement_at(fault.pc)) {
      details["file"] = program.files[statement->source.file].path;
      details["line"] = statement->source.line;
    }
  }
  return report.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace marsc::runtime
