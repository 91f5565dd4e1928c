#include "runtime/hosts/process/stage/musician.h"

#include <fmt/core.h>

#include "runtime/os/library.h"

namespace marsc::runtime {

using namespace std::chrono_literals;

void Musician::play(const Note& note) {
  if (is_silent_) return;
  try {
    if (!speaker_) speaker_ = open_speaker();
  } catch (const Unavailable& lack) {
    output_.note(fmt::format("{}, so there is no sound", lack.what()));
    is_silent_ = true;
    return;
  }
  speaker_->play(note);
}

void Musician::finish(Ending ending) {
  constexpr Duration longest_last_note = 5s;
  if (!speaker_) return;
  const Instant limit = now() + longest_last_note;
  while (ending == Ending::Exit && !as_mars_ && speaker_->is_sounding() && now() < limit &&
         !supervisor_.is_cut_short()) {
    descriptors_.wait(10ms);
  }
  speaker_.reset();
}

}  // namespace marsc::runtime
