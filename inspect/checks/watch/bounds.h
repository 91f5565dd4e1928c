// Finds accesses that leave what their pointer was made from.
#pragma once

#include <cstdint>
#include <vector>

#include "inspect/checks/log.h"
#include "inspect/checks/objects.h"
#include "inspect/checks/watch/step.h"
#include "runtime/machine/machine.h"

namespace marsc::inspect {

struct Access {
  Place statement;
  Tag tag;
  uint32_t base;  // the pointer, before the instruction's own offset
  uint32_t address;
  bool stores;
  uint32_t size = 1;
  uint32_t value = 0;  // of a store
};

class Bounds {
 public:
  Bounds(const isa::Program& program, const std::optional<isa::Display>& display)
      : objects_(program, display) {}

  const Objects& objects() const { return objects_; }

  // `last_inside` is the statement's own: the last object that it accessed within bounds.
  bool is_inside(Tag tag, uint32_t address, Tag& last_inside) const {
    if (objects_.is_object(tag)) {
      const Object& object = objects_[tag];
      if (address - object.first >= object.end - object.first) return false;
    } else if (tag == tag::display && !objects_.is_on_display(address)) {
      return false;
    }
    last_inside = tag;
    return true;
  }
  void drew() { has_drawn_ = true; }

  // `has_walked` says that the same statement has been inside the same object.
  void check_outside(Log& log, const runtime::Machine& machine, const Access& access,
                     bool has_walked);
  // Of the bytes that a syscall has read or written.
  void check_range(Log& log, const runtime::Machine& machine, Access first, uint32_t size);

  Tag allocate(Log& log, uint32_t first, uint32_t size, Place syscall);

 private:
  void check_drawing(Log& log, const Access& access);
  bool is_meant(const isa::Program& program, const runtime::Machine& machine, const Access& access,
                bool has_walked);
  void report(Log& log, Mistake kind, const Access& access) const;

  Objects objects_;
  bool has_drawn_ = false;
  uint32_t filled_beyond_ = 0;         // bytes in a row, from the end of the display
  std::vector<Tag> end_labels_;        // that the program uses for the end of the data before them
  std::optional<Access> beyond_heap_;  // a store that will do harm if its address is given out
};

}  // namespace marsc::inspect
