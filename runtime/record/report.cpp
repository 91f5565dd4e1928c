#include "runtime/record/report.h"

#include <nlohmann/json.hpp>

#include "runtime/explain/words.h"

namespace marsc::runtime {
namespace {

using Json = nlohmann::ordered_json;

void add_line(Json& object, const isa::Program& program, isa::SourceLine source) {
  object["file"] = program.files[source.file].path;
  object["line"] = source.line;
}

Json fault_json(const isa::Program& program, const Fault& fault, const Explanation& explanation) {
  Json json = {{"message", explanation.cause}, {"cause", fault.cause}, {"pc", fault.pc}};
  if (fault.cause == cause::load || fault.cause == cause::store) json["address"] = fault.address;
  const isa::Statement* statement =
      fault.kind == FaultKind::BadJump ? explanation.statement : program.statement_at(fault.pc);
  if (statement != nullptr) add_line(json, program, statement->source);
  return json;
}

Json place_json(const isa::Program& program, const Explanation& explanation) {
  Json json = {{"pc", explanation.pc}};
  if (explanation.statement != nullptr) add_line(json, program, explanation.statement->source);
  json["registers"] = Json::object();
  for (const ShownRegister& shown : explanation.registers)
    json["registers"][shown.name] = shown.bits;
  json["calls"] = Json::array();
  for (const ShownCall& open : explanation.calls) {
    Json call = {{"routine", open.routine}};
    if (open.call != nullptr) add_line(call, program, line_of(*open.call));
    call["count"] = open.count;
    if (open.omitted != 0) call["omitted"] = open.omitted;
    json["calls"].push_back(call);
  }
  return json;
}

}  // namespace

std::string json_report(const isa::Program& program, const Outcome& outcome) {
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
  if (const std::optional<Explanation> explanation = explain_ending(program, outcome)) {
    if (outcome.ending == Ending::Fault) {
      report["fault"] = fault_json(program, outcome.fault, *explanation);
    }
    report["place"] = place_json(program, *explanation);
    if (!explanation->advice.empty()) report["help"] = explanation->advice;
  }
  if (outcome.findings) {
    report["findings"] = Json::array();
    for (const ReportedFinding& finding : *outcome.findings) {
      Json& json = report["findings"].emplace_back(Json{{"kind", finding.kind}});
      add_line(json, program, finding.line);
      json["message"] = finding.message;
    }
  }
  return report.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace marsc::runtime
