// Turns long runs of word stores at constant offsets into tables.
//
// Many games draw a screen with one `sw` for each pixel, tens of thousands in all. As data they
// compile in no time and run as fast.
#include <map>

#include "backend/passes/passes.h"

namespace marsc::backend {
namespace {

using namespace ir;

constexpr size_t fewest_stores = 24;
constexpr size_t fewest_per_table = 8;

// Stores off one base, mixed with constant steps of that base and constant assignments.
class StoreRun {
 public:
  // False if the statement does not continue the run.
  bool add(const Statement& s) {
    if (s.kind == Statement::Kind::Store) return add_store(s);
    if (s.kind != Statement::Kind::Assign || pixels_.empty()) return false;
    const auto [base, offset] = split_offset(s.a);
    if (base_ && base_.variable() == s.target) {
      if (base != base_) return false;
      moved_ += offset;
      return true;
    }
    if (base) return false;
    assignments_.insert_or_assign(s.target, s);
    return true;
  }

  size_t store_count() const { return store_count_; }

  // No two entries overlap, so they may be stored in any order.
  void emit(const Statement& first, Function& function, std::vector<Statement>& out) const {
    std::map<Variable, std::vector<TableEntry>> by_register;  // constants are under $zero
    for (const auto& [offset, value] : pixels_) {
      by_register[value.variable().value_or(0)].push_back(
          {offset, static_cast<int32_t>(value.constant().value_or(0))});
    }
    ValuePool& values = *first.a->pool;
    for (const auto& [source, entries] : by_register) {
      Statement store = first;
      const Value origin = base_ ? base_ : values.word(0);
      if (entries.size() < fewest_per_table) {
        for (const TableEntry& entry : entries) {
          store.a = origin + entry.offset;
          store.b = pixels_.at(entry.offset);
          out.push_back(store);
        }
        continue;
      }
      store.kind = Statement::Kind::StoreTable;
      store.a = origin;
      store.b = source == 0 ? Value() : values.read(source);
      store.table = function.tables.size();
      function.tables.push_back(entries);
      out.push_back(store);
    }
    for (const auto& [target, assignment] : assignments_) out.push_back(assignment);
    if (moved_ == 0) return;
    out.push_back(
        {.target = *base_.variable(), .a = base_ + moved_, .pc = first.pc, .step = first.step});
  }

 private:
  bool add_store(const Statement& s) {
    if (s.checked || s.size != 4 || s.b->type != Type::I32) return false;
    const auto [base, offset] = split_offset(s.a);
    const std::optional<Variable> source = s.b.variable();
    const bool is_steady =
        s.b.constant() || (source && s.b != base && !assignments_.contains(*source));
    if (!is_steady || (base && !base.variable()) || (!pixels_.empty() && base != base_))
      return false;
    base_ = base;
    pixels_[static_cast<int32_t>(moved_ + offset)] = s.b;
    ++store_count_;
    return true;
  }

  Value base_;  // null for absolute addresses
  int64_t moved_ = 0;
  size_t store_count_ = 0;
  std::map<int32_t, Value> pixels_;  // the last value stored at each offset
  std::map<Variable, Statement> assignments_;
};

}  // namespace

void make_store_tables(Function& function, PassStatistics& statistics) {
  for (Block& block : function.blocks) {
    if (block.statements.size() < fewest_stores) continue;
    std::vector<Statement> statements;
    for (auto first = block.statements.begin(); first != block.statements.end();) {
      StoreRun run;
      auto end = first;
      while (end != block.statements.end() && run.add(*end)) ++end;
      if (run.store_count() >= fewest_stores) {
        run.emit(*first, function, statements);
        ++statistics.store_tables;
      } else {
        end = std::max(end, first + 1);
        statements.insert(statements.end(), first, end);
      }
      first = end;
    }
    block.statements = std::move(statements);
  }
}

}  // namespace marsc::backend
