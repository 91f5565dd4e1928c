#include "runtime/live/camera.h"

#include <fmt/core.h>

#include "runtime/live/pacer.h"
#include "runtime/live/png.h"

namespace marsc::runtime {
namespace {

// A program that goes this long without a pause is filmed by the clock.
constexpr uint64_t longest_frame_steps = 500 * steps_per_ms;
constexpr uint64_t sample_steps = 20 * steps_per_ms;

}  // namespace

Camera::Camera(const isa::Program& program, const RunOptions& options, const Machine& machine,
               Supervisor& supervisor, const Clock& clock, Bitmap& bitmap, Outcome& outcome)
    : options_(options),
      machine_(machine),
      supervisor_(supervisor),
      clock_(clock),
      bitmap_(bitmap),
      outcome_(outcome),
      records_frames_(!options.trace.empty() || !options.gif.empty() || options.on_frame) {
  if (!options.trace.empty()) trace_.emplace(options.trace);
  if (!options.screenshot.empty()) screenshot_.emplace(options.screenshot);
  if (!options.gif.empty()) {
    gif_ = std::make_unique<GifWriter>(options.gif);
    sleeps_ = habits_of(program).sleeps;
  }
}

void Camera::record_frame() {
  pause();
  if (!trace_ && !options_.on_frame) return;
  const uint32_t crc = bitmap_.crc();
  if (options_.on_frame) {
    options_.on_frame({outcome_.frames, machine_.steps, machine_.pc, crc, bitmap_.units()});
  }
  if (trace_) {
    supervisor_.try_writing([&] {
      trace_->write(fmt::format("frame {} {} {:08x}\n", outcome_.frames, machine_.steps, crc));
    });
  }
  supervisor_.check();
}

void Camera::pause() {
  sleeps_ = true;
  last_pause_ = machine_.steps;
  if (gif_) film();
}

void Camera::tick() {
  if (!gif_) return;
  const uint64_t ms = clock_.elapsed_ms(machine_.steps);
  const bool unpaused = !sleeps_ || machine_.steps - last_pause_ >= longest_frame_steps;
  if (unpaused && ms >= last_sample_ms_ + sample_steps / steps_per_ms) {
    last_sample_ms_ = ms;
    film();
  }
  supervisor_.tick_within(sample_steps);
}

void Camera::film() {
  if (!bitmap_.update(picture_)) return;
  supervisor_.try_writing([&] { gif_->add(picture_, clock_.elapsed_ms(machine_.steps)); });
  supervisor_.check();
}

void Camera::finish() {
  if (trace_) {
    supervisor_.try_writing([&] {
      trace_->write(trace_line(outcome_) + '\n');
      trace_->commit();
    });
  }
  if (gif_ || screenshot_) bitmap_.update(picture_);
  if (gif_) {
    supervisor_.try_writing([&] {
      gif_->finish(picture_, clock_.elapsed_ms(machine_.steps), by_program(outcome_.ending));
    });
  }
  if (screenshot_) {
    supervisor_.try_writing([&] {
      screenshot_->write(encode_png(picture_));
      screenshot_->commit();
    });
  }
}

}  // namespace marsc::runtime
