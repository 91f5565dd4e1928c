#include "runtime/machine/fault.h"

#include <fmt/core.h>

namespace marsc::runtime {

void throw_fault(FaultKind kind, uint32_t cause, std::string_view mars_message,
                 std::string_view explanation) {
  throw Fault{.kind = kind,
              .cause = cause,
              .mars_message = std::string(mars_message),
              .explanation = std::string(explanation)};
}

void throw_address_error(FaultKind kind, uint32_t cause, std::string_view mars_words,
                         uint32_t address) {
  throw Fault{.kind = kind,
              .cause = cause,
              .address = address,
              .mars_message = fmt::format("{}{:#010x}", mars_words, address)};
}

void throw_overflow() { throw_fault(FaultKind::Overflow, cause::overflow, "arithmetic overflow"); }

}  // namespace marsc::runtime
