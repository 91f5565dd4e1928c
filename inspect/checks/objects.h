// The things that a pointer can be made from: the data of a label, a heap block, and the display.
#pragma once

#include <cstdint>
#include <vector>

#include "inspect/checks/messages.h"

namespace marsc::inspect {

// Says what a value is a pointer to.
using Tag = uint32_t;
namespace tag {
inline constexpr Tag none = 0;
inline constexpr Tag display = 1;
inline constexpr Tag distance = 2;  // between two objects: it turns one's pointer into the other's
inline constexpr Tag first_object = 3;
inline constexpr Tag link = 1U << 31;  // a return address; the other bits count its call
}  // namespace tag

class Objects {
 public:
  Objects(const isa::Program& program, const std::optional<isa::Display>& display);

  const isa::Display& display() const { return display_; }
  bool display_is_stated() const { return display_is_stated_; }
  bool is_on_display(uint32_t address) const { return address - display_.base < display_bytes_; }

  void double_display() {
    display_.height *= 2;
    display_bytes_ *= 2;
  }

  bool is_object(Tag tag) const { return tag - tag::first_object < objects_.size(); }
  const Object& operator[](Tag tag) const { return objects_[tag - tag::first_object]; }
  Tag tag_over(uint32_t address) const;

  // Of the address that the instruction completes or accesses, if a label or a constant gives it.
  Tag made_by(const isa::Statement& statement) const;
  // Of a word that the assembler wrote.
  Tag tag_of_word(uint32_t value) const;

  Tag allocate(uint32_t first, uint32_t size, Place syscall);

  // What is wrong with an access outside the pointer's object, if anything may be.
  std::optional<Mistake> judge(Tag tag, uint32_t address, bool stores) const;
  Finding describe(Mistake kind, Tag tag, uint32_t address, bool stores, Place access) const;

 private:
  void add_labels();
  Tag tag_of_label(uint32_t address) const;
  Tag tag_of_constant(uint32_t address) const;
  const isa::Symbol* label_named_by(const isa::Statement& statement, uint32_t address) const;

  const isa::Program* program_;
  isa::Display display_;
  uint32_t display_bytes_;
  bool display_is_stated_;
  std::vector<Object> objects_;  // labels and then heap blocks, each in order of address
  size_t label_count_ = 0;
  std::vector<const isa::Symbol*> labels_by_line_;
};

}  // namespace marsc::inspect
