// The `main` of a binary built with -g. Its debug information finds every register and label from
// one pointer, which this sets, and its code stops a debugger at a run-time error.
#include <marsc/abi.h>

#include <csetjmp>

#include "isa/program_image.h"
#include "runtime/hosts/process/run.h"
#include "runtime/os/debugger.h"
#include "runtime/os/signals.h"

namespace {

std::jmp_buf* delayed_fault = nullptr;

class DebugCode final : public marsc::runtime::ReadyCode {
 public:
  using ReadyCode::ReadyCode;

  bool delays_fault(std::jmp_buf& raise) override {
    delayed_fault = &raise;
    return true;
  }
};

using Enter = decltype(marsc::abi::CompiledCode::enter);

}  // namespace

extern "C" int marsc_debug_has_fault() { return delayed_fault != nullptr ? 1 : 0; }

extern "C" void marsc_debug_raise_fault() { std::longjmp(*delayed_fault, 1); }

extern "C" int marsc_debug_main(int argc, char** argv, const char* image, Enter enter,
                                const uint32_t* entries, uint32_t entry_count, uint32_t slack,
                                uint32_t precise, char** memory) {
  using namespace marsc;
  static const Enter generated_enter = enter;
  static char** const published = memory;
  const Enter publish_and_enter = [](abi::Context* context, uint64_t steps, uint32_t pc) {
    *published = reinterpret_cast<char*>(context) + abi::memory_offset;
    return generated_enter(context, steps, pc);
  };
  DebugCode code({publish_and_enter, {entries, entry_count}, slack, precise != 0});
  const runtime::SignalHandlers passes_breakpoints({SIGTRAP}, [](int) {});
  return runtime::run_main(argc, argv, isa::from_portable_image(image, isa::portable_format), code,
                           runtime::is_being_debugged());
}
