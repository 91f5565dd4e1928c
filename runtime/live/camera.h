// Counts frames, and keeps the records made of them: trace, observer, GIF and screenshot.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "runtime/devices/bitmap.h"
#include "runtime/devices/clock.h"
#include "runtime/hosts/process/options.h"
#include "runtime/hosts/process/supervisor.h"
#include "runtime/live/gif.h"
#include "runtime/os/output_file.h"
#include "runtime/record/outcome.h"

namespace marsc::runtime {

class Camera {
 public:
  // Opens its files at once, so that a bad name costs no run.
  Camera(const isa::Program& program, const RunOptions& options, const Machine& machine,
         Supervisor& supervisor, const Clock& clock, Bitmap& bitmap, Outcome& outcome);

  void end_frame() {
    ++outcome_.frames;
    if (records_frames_) record_frame();
    if (outcome_.frames >= options_.max_frames) supervisor_.end(Ending::FrameLimit);
  }
  // The program waits in some other way, so its picture is whole.
  void pause();
  void tick();
  void finish();

 private:
  void record_frame();
  void film();

  const RunOptions& options_;
  const Machine& machine_;
  Supervisor& supervisor_;
  const Clock& clock_;
  Bitmap& bitmap_;
  Outcome& outcome_;
  bool records_frames_;
  std::optional<OutputFile> trace_;
  std::optional<OutputFile> screenshot_;
  std::unique_ptr<GifWriter> gif_;
  Picture picture_;
  bool sleeps_ = false;
  uint64_t last_pause_ = 0;  // a step
  uint64_t last_sample_ms_ = 0;
};

}  // namespace marsc::runtime
