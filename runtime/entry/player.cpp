// The `main` of a built binary.
#include <marsc/payload.h>

#include "isa/program_image.h"
#include "runtime/hosts/process/run.h"

// A placeholder, which the linker puts in a segment of its own, above all others.
asm(".pushsection " MARSC_PAYLOAD_SECTION
    ", \"ax\"\n"
    ".balign 4096\n"
    "marsc_payload: .zero 64\n"
    ".popsection");
extern "C" char marsc_payload[];

int main(int argc, char** argv) {
  using namespace marsc;
  const auto& payload = *reinterpret_cast<const abi::Payload*>(marsc_payload);
  runtime::ReadyCode code(
      {.enter = reinterpret_cast<decltype(abi::CompiledCode::enter)>(marsc_payload + payload.enter),
       .entries = {reinterpret_cast<const uint32_t*>(marsc_payload + payload.entries),
                   payload.entry_count},
       .slack = payload.slack,
       .precise = payload.precise != 0});
  const isa::Program program = isa::from_image({marsc_payload + payload.image, payload.image_size});
  return runtime::run_main(argc, argv, program, code);
}
