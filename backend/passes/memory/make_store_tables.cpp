// Turns long runs of word stores that cannot fault into tables.
#include <map>

#include "backend/passes/memory/store_runs.h"
#include "backend/passes/passes.h"

namespace marsc::backend {
namespace {

using namespace ir;

constexpr size_t fewest_stores = 24;
constexpr size_t fewest_per_table = 8;

bool suits_table(const StoreRun& run, const StoreRun::Store& store) {
  return !store.statement->checked && (!run.base || run.base.variable());
}

// Only the last store to each place is kept, so they may be made in any order.
void add_stores(const StoreRun& run, Function& function, std::vector<Statement>& out) {
  std::map<int32_t, Value> pixels;
  for (const StoreRun::Store& store : run.stores) pixels[store.offset] = store.value;
  std::map<Variable, std::vector<TableEntry>> by_register;  // constants are under $zero
  for (const auto& [offset, value] : pixels) {
    by_register[value.variable().value_or(0)].push_back(
        {offset, static_cast<int32_t>(value.constant().value_or(0))});
  }
  const Statement& first = *run.stores.front().statement;
  ValuePool& values = *first.a->pool;
  const Value origin = run.base ? run.base : values.word(0);
  for (const auto& [source, entries] : by_register) {
    Statement store = first;
    if (entries.size() < fewest_per_table) {
      for (const TableEntry& entry : entries) {
        store.a = origin + entry.offset;
        store.b = pixels.at(entry.offset);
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
}

void add_run(const StoreRun& run, Function& function, std::vector<Statement>& out) {
  add_stores(run, function, out);
  for (const Statement* assignment : run.assignments) out.push_back(*assignment);
  if (run.moved == 0) return;
  const Statement& last = *run.stores.back().statement;
  out.push_back({.target = *run.base.variable(),
                 .a = run.base + run.moved,
                 .pc = last.pc,
                 .step = last.step});
}

}  // namespace

void make_store_tables(Function& function, PassStatistics& statistics) {
  for (Block& block : function.blocks) {
    if (block.statements.size() < fewest_stores) continue;
    std::vector<Statement> statements;
    for (std::span<const Statement> rest = block.statements; !rest.empty();) {
      const StoreRun run = find_store_run(rest, suits_table);
      const size_t length = std::max<size_t>(run.length, 1);
      if (run.stores.size() >= fewest_stores) {
        add_run(run, function, statements);
        ++statistics.store_tables;
      } else {
        statements.insert(statements.end(), rest.begin(), rest.begin() + length);
      }
      rest = rest.subspan(length);
    }
    block.statements = std::move(statements);
  }
}

}  // namespace marsc::backend
