#include "backend/cpp/store_runs.h"

#include <algorithm>

namespace marsc::backend::cpp {
namespace {

using namespace ir;

constexpr size_t fewest_like_stores = 8;
constexpr size_t fewest_pixels = 16;
constexpr size_t longest_gap = 4;  // in statements, between two pixels

bool stores_word(const Statement& s) {
  return s.kind == Statement::Kind::Store && s.size == 4 && s.b->type == Type::I32;
}

}  // namespace

size_t count_like_stores(std::span<const Statement> statements) {
  const Statement& first = statements.front();
  const auto continues = [&](size_t index) {
    const Statement& s = statements[index];
    return stores_word(s) && s.b == first.b &&
           split_offset(s.a).base == split_offset(first.a).base && s.pc == first.pc + 4 * index &&
           s.step == first.step + index;
  };
  size_t count = 0;
  while (count < statements.size() && continues(count)) ++count;
  return count < fewest_like_stores ? 0 : count;
}

std::optional<Picture> find_picture(std::span<const Statement> statements) {
  const auto opening = statements.first(std::min(statements.size(), longest_gap));
  const auto first_store = std::ranges::find_if(opening, stores_word);
  if (first_store == opening.end()) return std::nullopt;
  const Value base = split_offset(first_store->a).base;
  const RegisterSet fixed = base ? base->reads : RegisterSet();

  Picture picture;
  std::vector<const Statement*> assignments;
  for (size_t index = 0; index < statements.size(); ++index) {
    const Statement& s = statements[index];
    if (s.kind == Statement::Kind::Assign) {
      const bool can_wait = (s.a->reads - fixed).empty() && !fixed.contains(s.target);
      if (!can_wait || index - picture.length >= longest_gap) break;
      std::erase_if(assignments, [&](const Statement* old) { return old->target == s.target; });
      assignments.push_back(&s);
      continue;
    }
    if (!stores_word(s) || split_offset(s.a).base != base) break;
    Picture::Pixel pixel{&s, s.b, s.pc};
    for (const Statement* assignment : assignments) {
      if (s.b.variable() == assignment->target) pixel = {&s, assignment->a, assignment->pc};
    }
    if (!pixel.colour.constant()) break;
    picture.pixels.push_back(pixel);
    picture.last_assignments = assignments;
    picture.length = index + 1;
  }
  if (picture.pixels.size() < fewest_pixels) return std::nullopt;
  return picture;
}

}  // namespace marsc::backend::cpp
