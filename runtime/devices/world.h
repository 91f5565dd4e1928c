// All that a session asks of what is outside it, and all that it tells. The process is one world,
// and a test is another. A world keeps no place in the input or in a file: the session does, so
// that a copy of it goes on from where it was.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace marsc::runtime {

// A world throws this from a read or a dialog that it has no answer to yet. The syscall is undone,
// the session returns NeedsInput, and the next `advance` asks again.
struct NoAnswerYet {};

enum class Stream : uint8_t { Input, Output, Errors };  // by descriptor

enum class Wanted : uint8_t {
  Line,
  Key,       // only where the console is typed
  Bytes,     // at least one
  WhatCame,  // perhaps nothing, and never an occasion for NoAnswerYet
};

using Answer = std::optional<std::string>;  // nothing at the end of input, or for Cancel

// In the order of syscall 55's icons.
enum class DialogKind : uint8_t { Error, Information, Warning, Question, Plain, Confirm };

enum class OpenMode : uint32_t { Read = 0, Replace = 1, Append = 9 };  // the flags of syscall 13
using FileId = uint32_t;

struct Note {
  int pitch;
  uint32_t milliseconds;
  int instrument;
  int volume;
};

class World {
 public:
  virtual ~World() = default;

  // The console. Text is UTF-8, or whatever bytes syscall 15 was given.
  virtual void print(Stream stream, std::string_view text) = 0;
  // A word stored to the character display, and its low byte as text.
  virtual void show_character(uint32_t /*word*/, std::string_view text) {
    print(Stream::Output, text);
  }
  // One line of advice from the runtime, which is not the program's output.
  virtual void note(std::string_view /*message*/) {}
  // Whether a person types the input, and sees it echoed.
  virtual bool console_is_typed() { return false; }
  // Up to `size` bytes of the input from `position` on; none at its end.
  virtual std::string read_console(uint64_t position, size_t size, Wanted wanted) = 0;
  // "yes", "no", "cancel" or "closed"; nothing to have the dialog held on the console.
  virtual std::optional<std::string> dialog(DialogKind /*kind*/, const std::string& /*message*/) {
    return std::nullopt;
  }
  // What was typed into an input dialog; nothing to have it held on the console.
  virtual std::optional<Answer> input_dialog(const std::string& /*message*/) {
    return std::nullopt;
  }

  // Files. Nothing, a negative count and false are failures.
  virtual std::optional<FileId> open_file(const std::string& name, OpenMode mode) = 0;
  virtual std::ptrdiff_t read_file(FileId file, uint64_t position, std::span<char> buffer) = 0;
  // `position` counts from the length that the file had once it was opened.
  virtual bool write_file(FileId file, uint64_t position, std::string_view bytes) = 0;
  virtual void close_file(FileId /*file*/) {}

  // Time and chance. A session with the virtual clock and a seed uses none of these.
  virtual uint64_t elapsed_ms() = 0;  // since the run began
  virtual uint64_t epoch_ms() = 0;    // since 1970
  virtual uint64_t fresh_seed() = 0;

  // True if the world has seen to the wait itself, which spares compiled code its unwinding.
  // Otherwise the session returns Sleeping.
  virtual bool sleep(uint32_t /*ms*/) { return false; }
  virtual void play(const Note& /*note*/) {}
  // Whether syscall 33 waits out the note that it has just played.
  virtual bool notes_take_time() { return true; }

  // What the program is doing, for a world that shows, paces or records it.
  virtual void frame_ended() {}
  virtual void keyboard_polled() {}
  virtual void key_interrupts_enabled() {}
  virtual void clock_read() {}
  // Before the first instruction, and then as the Schedule is asked.
  virtual void tick() {}
  // The run goes on after a debugger has held it, hurried it or taken it back.
  virtual void resumed() {}
};

}  // namespace marsc::runtime
