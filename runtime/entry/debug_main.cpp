// The `main` of a binary built with -g. Its debug information finds every register and label from
// one pointer, which this sets.
#include <marsc/abi.h>

#include "isa/program_image.h"
#include "runtime/hosts/process/run.h"

using Enter = decltype(marsc::abi::CompiledCode::enter);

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
  const abi::CompiledCode code{publish_and_enter, {entries, entry_count}, slack, precise != 0};
  return runtime::run_main(argc, argv, isa::from_portable_image(image, isa::portable_format),
                           &code);
}
