// The observer that looks out for breakpoints, for writes, and for the return from a call.
#pragma once

#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "inspect/debugger/place.h"
#include "isa/tripwires.h"
#include "runtime/engine/session.h"

namespace marsc::inspect {

// A breakpoint, or a watch.
struct Point {
  uint32_t number = 0;
  std::vector<uint32_t> addresses = {};
  std::optional<Place> place = {};  // fixed
  Condition condition = {};
  std::string condition_text = {};
};

// A point in a run: so many steps are done, and the instruction at `pc` is next.
struct Moment {
  uint64_t step = 0;
  uint32_t pc = 0;
};

struct Write {
  Moment moment;  // just before it
  Place place;    // of one value
  uint64_t old_bits;
  uint64_t new_bits;
  bool is_by_user = false;
};

class Sentry final : public runtime::Observer {
 public:
  enum class Duty : uint8_t {
    StopAtFirst,    // of the breakpoints and changes after the present step
    NoteLast,       // of those
    NoteLastWrite,  // even of the value that was there
  };
  struct Sighting {
    uint32_t point;  // its number, or 0 for the return
    uint64_t step;
    std::optional<Write> write = {};
  };

  Sentry(runtime::Session& session, std::vector<Point> points, Duty duty);

  // Looks out for the return from this call, of which so many are open. Null ends that.
  void await_return(const isa::Statement* call, uint64_t open);
  // Has a breakpoint at the present step count as well.
  void include_present() { first_step_ = session_.machine().steps; }

  bool has_work() const { return !points_.empty() || call_ != nullptr; }
  // Null if it must see every instruction.
  const isa::Tripwires* wires() const { return sees_all_ ? nullptr : &wires_; }
  std::optional<Sighting> take_sighting() { return std::exchange(sighting_, std::nullopt); }

  bool before(const runtime::Machine& machine, const isa::Instruction& instruction) override;
  void after(const runtime::Machine& machine, const isa::Instruction& instruction) override;
  void on_store(uint32_t address, uint32_t size, uint32_t value) override;

 private:
  // A value that the present instruction may write.
  struct Suspect {
    const Point* point;
    Place place;
    uint64_t old_bits;
    bool is_certain;
  };

  void lay_wires();
  bool examine(const runtime::Machine& machine, const isa::Instruction& instruction);
  bool has_returned(const runtime::Machine& machine, const isa::Instruction& instruction);
  void suspect_registers(const isa::RegisterSet& registers, bool is_certain);
  void suspect_bytes(uint32_t first, uint64_t size, bool is_certain);
  void confirm_buffer(const runtime::Machine& machine);

  runtime::Session& session_;
  const isa::Program& program_;
  std::vector<Point> points_;
  Duty duty_;
  uint64_t first_step_;

  isa::Tripwires wires_;
  std::vector<uint8_t> is_wired_;  // by statement_index
  bool sees_all_ = false;

  const isa::Statement* call_ = nullptr;
  uint64_t open_calls_ = 0;
  uint64_t not_a_return_ = 0;  // a step at which a branch comes to where the call returns

  uint32_t pc_ = 0;
  std::vector<Suspect> suspects_;
  const isa::Syscall* filling_ = nullptr;
  uint32_t buffer_ = 0;
  std::optional<Sighting> sighting_;
};

}  // namespace marsc::inspect
