#include "backend/passes/memory/store_runs.h"

#include <algorithm>

namespace marsc::backend {
namespace {

using namespace ir;

constexpr size_t longest_gap = 4;  // in statements, from one store to the next

bool stores_word(const Statement& s) {
  return s.kind == Statement::Kind::Store && s.size == 4 && s.b->type == Type::I32;
}

// False if the statement cannot wait until after the stores.
bool postpone(const Statement& s, StoreRun& run) {
  if (s.kind != Statement::Kind::Assign || s.target >= var::first_temporary) return false;
  const RegisterSet in_base = run.base ? run.base->reads : RegisterSet();
  if (in_base.contains(s.target)) {
    const auto [from, step] = split_offset(s.a);
    run.moved += step;
    return from == run.base && from.variable();
  }
  if (!(run.moved == 0 ? s.a->reads - in_base : s.a->reads).empty()) return false;
  std::erase_if(run.assignments, [&](const Statement* old) { return old->target == s.target; });
  run.assignments.push_back(&s);
  return true;
}

std::optional<StoreRun::Store> as_member(const Statement& s, const StoreRun& run) {
  const auto [base, offset] = split_offset(s.a);
  if (base != run.base) return std::nullopt;
  StoreRun::Store store{&s, static_cast<int32_t>(run.moved + offset), s.b, s.pc};
  const auto assigned = std::ranges::find_if(
      run.assignments, [&](const Statement* each) { return s.b.variable() == each->target; });
  const bool is_changed = assigned != run.assignments.end();
  if (is_changed) {
    store.value = (*assigned)->a;
    store.value_pc = (*assigned)->pc;
  }
  const bool is_steady = !is_changed && s.b.variable() && (s.b != base || run.moved == 0);
  return is_steady || store.value.constant() ? std::optional(store) : std::nullopt;
}

}  // namespace

StoreRun find_store_run(std::span<const Statement> statements, const StoreFilter& accepts) {
  const auto opening = statements.first(std::min(statements.size(), longest_gap));
  const auto first = std::ranges::find_if(opening, stores_word);
  if (first == opening.end()) return {};

  StoreRun run{split_offset(first->a).base};
  std::vector<const Statement*> assignments;  // these two as they were at the last store
  int64_t moved = 0;
  for (size_t index = 0; index < std::min(statements.size(), run.length + longest_gap); ++index) {
    const Statement& s = statements[index];
    if (!stores_word(s)) {
      if (postpone(s, run)) continue;
      break;
    }
    const std::optional<StoreRun::Store> store = as_member(s, run);
    if (!store || !accepts(run, *store)) break;
    run.stores.push_back(*store);
    run.length = index + 1;
    assignments = run.assignments;
    moved = run.moved;
  }
  run.assignments = std::move(assignments);
  run.moved = moved;
  return run;
}

}  // namespace marsc::backend
