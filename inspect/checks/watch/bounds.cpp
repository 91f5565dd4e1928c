#include "inspect/checks/watch/bounds.h"

#include <algorithm>

#include "isa/source_index.h"
#include "runtime/explain/words.h"

namespace marsc::inspect {
namespace {

// Declared as in `.byte 0`.
bool is_one_byte(const isa::Program& program, const Object& object) {
  if (object.label == nullptr) return false;
  const isa::SourceIndex& index = isa::index_of(program);
  const isa::SourceLine line = object.label->source;
  auto words = index.line(line).words;
  if (words.empty()) words = index.line({line.file, line.line + 1}).words;
  return words.size() == 2 && words[0].text == ".byte";
}

}  // namespace

void Bounds::check_outside(Log& log, const runtime::Machine& machine, const Access& access,
                           bool has_walked) {
  const std::optional<Mistake> kind = objects_.judge(access.tag, access.address, access.stores);
  if (kind == Mistake::OffDisplay) {
    check_drawing(log, access);
  } else if (kind) {
    if (!is_meant(log.program(), machine, access, has_walked)) report(log, *kind, access);
  } else if (access.stores && objects_.is_object(access.tag) && !beyond_heap_) {
    beyond_heap_ = access;
  }
}

void Bounds::check_drawing(Log& log, const Access& access) {
  // $gp is also the base of variables.
  const bool is_from_gp =
      access.statement != nullptr && access.statement->instruction.s == isa::reg::gp;
  if (is_from_gp && access.address < access.base) return;
  if (objects_.display_is_stated()) return report(log, Mistake::OffDisplay, access);

  // A program that names no display may have none, or a larger one, which it shows by filling it.
  if (!has_drawn_ && access.address < objects_.display().base) return;
  report(log, Mistake::OffDisplay, access);
  const uint32_t bytes = 4 * objects_.display().units();
  if (access.address != objects_.display().base + bytes + filled_beyond_) return;
  filled_beyond_ += 4;
  if (filled_beyond_ < bytes) return;
  filled_beyond_ = 0;
  objects_.double_display();
  log.withdraw(Mistake::OffDisplay);
}

// Labels often name the parts of one thing.
bool Bounds::is_meant(const isa::Program& program, const runtime::Machine& machine,
                      const Access& access, bool has_walked) {
  const Object& object = objects_[access.tag];
  const Tag other = objects_.tag_over(access.address);
  if (object.label == nullptr) return false;

  if (access.address < object.first) {
    // The end of a buffer that is filled backwards.
    if (other != access.tag - 1) return false;
    if (std::ranges::count(end_labels_, access.tag) != 0) return true;
    const bool has_two_labels = objects_[other].label != object.label - 1;
    const bool is_mark = has_two_labels || runtime::directive_of(program, *object.label).empty() ||
                         is_one_byte(program, object);
    if (has_walked || !is_mark) return false;
    end_labels_.push_back(access.tag);
    return true;
  }
  const bool is_fixed =
      access.base == object.first || (access.statement != nullptr && access.statement->part == 1);
  if (is_fixed && !has_walked && object.is_scalar(access.size)) return true;

  // The zero that ends a string.
  return access.size == 1 && access.address == object.end && access.value == 0 &&
         *machine.memory.at(access.address) == 0 && is_one_byte(program, objects_[other]);
}

void Bounds::check_range(Log& log, const runtime::Machine& machine, Access first, uint32_t size) {
  if (size == 0 || !objects_.is_object(first.tag)) return;
  const Object& object = objects_[first.tag];
  if (first.address >= object.first) {
    if (uint64_t{first.address} + size <= object.end) return;
    first.address = std::max(first.address, object.end);
  }
  if (machine.memory.segment_of(first.address) == nullptr) return;
  first.base = 0;
  check_outside(log, machine, first, true);
}

Tag Bounds::allocate(Log& log, uint32_t first, uint32_t size, Place syscall) {
  const Tag tag = objects_.allocate(first, size, syscall);
  if (beyond_heap_ && beyond_heap_->address - first < size) {
    report(log, Mistake::Overrun, *beyond_heap_);
    beyond_heap_.reset();
  }
  return tag;
}

// One wrong bound shows at each access to the object, and a sprite may take many stores.
void Bounds::report(Log& log, Mistake kind, const Access& access) const {
  if (access.statement == nullptr) return;
  uint64_t cause = access.tag;
  if (kind == Mistake::OffDisplay) {
    const isa::Symbol* label = log.program().symbol_at_or_before(access.statement->address);
    cause = label != nullptr ? label->address : 0;
  } else if (const Place allocation = objects_[access.tag].allocation) {
    cause = uint64_t{allocation->address} << 32;
  }
  if (!log.is_new(kind, cause)) return;
  log.add(objects_.describe(kind, access.tag, access.address, access.stores, access.statement));
}

}  // namespace marsc::inspect
