// Notes, synthesised by FluidSynth and played through SDL2. Each has a MIDI channel to itself, so
// that notes of one pitch or of different instruments overlap as they do in MARS, and its length is
// counted in samples.
#include <fcntl.h>
#include <fluidsynth.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <mutex>

#include "runtime/hosts/desktop/sdl.h"
#include "runtime/hosts/host.h"

namespace marsc::runtime {
namespace {

constexpr int sample_rate = 44100;
constexpr uint64_t release_samples = sample_rate / 5;
constexpr int channel_count = 64, drum_channel = 9;

// Debian's and Ubuntu's places, then Fedora's and Arch's.
constexpr std::array soundfonts = {"/usr/share/sounds/sf2/default-GM.sf2",
                                   "/usr/share/sounds/sf3/default-GM.sf3",
                                   "/usr/share/soundfonts/default.sf2"};

struct Fluid : Library {
  Fluid() : Library("libfluidsynth.so.3", "FluidSynth (libfluidsynth3)") {}

  MARSC_IMPORT(new_fluid_settings);
  MARSC_IMPORT(delete_fluid_settings);
  MARSC_IMPORT(fluid_settings_setint);
  MARSC_IMPORT(fluid_settings_setnum);
  MARSC_IMPORT(new_fluid_synth);
  MARSC_IMPORT(delete_fluid_synth);
  MARSC_IMPORT(fluid_set_log_function);
  MARSC_IMPORT(fluid_synth_sfload);
  MARSC_IMPORT(fluid_synth_program_change);
  MARSC_IMPORT(fluid_synth_noteon);
  MARSC_IMPORT(fluid_synth_all_notes_off);
  MARSC_IMPORT(fluid_synth_write_s16);
};

// ALSA and JACK print a screenful when they find no device.
class QuietErrors {
 public:
  QuietErrors() {
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    dup2(nowhere, STDERR_FILENO);
    close(nowhere);
  }
  ~QuietErrors() {
    dup2(saved_, STDERR_FILENO);
    close(saved_);
  }
  QuietErrors(const QuietErrors&) = delete;
  QuietErrors& operator=(const QuietErrors&) = delete;

 private:
  int saved_ = dup(STDERR_FILENO);
};

class Synthesizer final : public Speaker {
 public:
  Synthesizer() = default;
  Synthesizer(const Synthesizer&) = delete;
  Synthesizer& operator=(const Synthesizer&) = delete;
  ~Synthesizer() override {
    if (device_ != 0) sdl_.SDL_CloseAudioDevice(device_);
    sdl_.SDL_QuitSubSystem(SDL_INIT_AUDIO);
    fluid_.delete_fluid_synth(synth_);
    fluid_.delete_fluid_settings(settings_);
  }

  void open_device();
  void load_instruments();
  void play(const Note& note) override;
  bool is_sounding() override;

 private:
  struct Channel {
    uint64_t ends_at = 0;  // in samples
    bool held = false;
  };

  void render(int16_t* stereo, uint64_t samples);

  Fluid fluid_;
  Sdl sdl_;
  fluid_settings_t* settings_ = nullptr;
  fluid_synth_t* synth_ = nullptr;
  SDL_AudioDeviceID device_ = 0;

  std::mutex mutex_;  // SDL renders on a thread of its own
  uint64_t rendered_ = 0;
  std::array<Channel, channel_count - 1> channels_ = {};
};

int midi_channel(size_t index) {
  return static_cast<int>(index < drum_channel ? index : index + 1);
}

void Synthesizer::open_device() {
  SDL_AudioSpec wanted = {};
  wanted.freq = sample_rate;
  wanted.format = AUDIO_S16SYS;
  wanted.channels = 2;
  wanted.samples = 512;
  wanted.userdata = this;
  wanted.callback = [](void* self, Uint8* stream, int bytes) {
    static_cast<Synthesizer*>(self)->render(reinterpret_cast<int16_t*>(stream), bytes / 4);
  };
  if (sdl_.SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
    device_ = sdl_.SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
  }
  if (device_ == 0) throw Unavailable("no sound device can be opened");
}

void Synthesizer::load_instruments() {
  for (int level = 0; level < LAST_LOG_LEVEL; ++level) {
    fluid_.fluid_set_log_function(level, nullptr, nullptr);
  }
  settings_ = fluid_.new_fluid_settings();
  fluid_.fluid_settings_setnum(settings_, "synth.sample-rate", sample_rate);
  fluid_.fluid_settings_setnum(settings_, "synth.gain", 0.6);
  fluid_.fluid_settings_setint(settings_, "synth.midi-channels", channel_count);
  fluid_.fluid_settings_setint(settings_, "synth.reverb.active", 0);
  fluid_.fluid_settings_setint(settings_, "synth.chorus.active", 0);
  synth_ = fluid_.new_fluid_synth(settings_);

  const auto loads = [this](const char* path) {
    return fluid_.fluid_synth_sfload(synth_, path, 1) != FLUID_FAILED;
  };
  if (const char* chosen = std::getenv("MARSC_SOUNDFONT")) {
    if (!loads(chosen)) throw Unavailable("the soundfont in MARSC_SOUNDFONT cannot be loaded");
  } else if (std::ranges::none_of(soundfonts, loads)) {
    throw Unavailable("no General MIDI soundfont (timgm6mb-soundfont) is installed");
  }
  sdl_.SDL_PauseAudioDevice(device_, 0);
}

void Synthesizer::play(const Note& note) {
  const std::lock_guard lock(mutex_);
  auto* oldest = std::ranges::min_element(channels_, {}, &Channel::ends_at);
  const int channel = midi_channel(oldest - channels_.begin());
  *oldest = {rendered_ + uint64_t{note.milliseconds} * sample_rate / 1000, true};
  fluid_.fluid_synth_all_notes_off(synth_, channel);
  fluid_.fluid_synth_program_change(synth_, channel, note.instrument);
  fluid_.fluid_synth_noteon(synth_, channel, note.pitch, note.volume);
}

bool Synthesizer::is_sounding() {
  const std::lock_guard lock(mutex_);
  return rendered_ < std::ranges::max(channels_, {}, &Channel::ends_at).ends_at + release_samples;
}

void Synthesizer::render(int16_t* stereo, uint64_t samples) {
  const std::lock_guard lock(mutex_);
  while (samples > 0) {
    uint64_t stretch = samples;
    for (size_t index = 0; index < channels_.size(); ++index) {
      auto& [ends_at, held] = channels_[index];
      if (held && ends_at <= rendered_)
        fluid_.fluid_synth_all_notes_off(synth_, midi_channel(index));
      held = held && ends_at > rendered_;
      if (held) stretch = std::min(stretch, ends_at - rendered_);
    }
    fluid_.fluid_synth_write_s16(synth_, static_cast<int>(stretch), stereo, 0, 2, stereo, 1, 2);
    stereo += 2 * stretch;
    samples -= stretch;
    rendered_ += stretch;
  }
}

}  // namespace

std::unique_ptr<Speaker> open_speaker() {
  const QuietErrors quiet;
  auto synthesizer = std::make_unique<Synthesizer>();
  synthesizer->open_device();
  synthesizer->load_instruments();
  return synthesizer;
}

}  // namespace marsc::runtime
