#include "backend/cpp/statements.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "backend/cpp/text/expressions.h"
#include "backend/passes/memory/store_runs.h"
#include "isa/registers.h"

namespace marsc::backend::cpp {
namespace {

using namespace ir;
using Kind = Statement::Kind;
using Statements = std::span<const Statement>;

// As marsc::emitted::Expected.
enum Expected : uint8_t { Data, Stack, Proved };

constexpr size_t fewest_like_stores = 8;
constexpr size_t fewest_pixels = 16;
constexpr size_t offsets_per_line = 12;
constexpr size_t pixels_per_line = 4;

Expected expected_of(const Statement& s) {
  if (!s.checked) return Proved;
  return s.segments == Segments::Stack || s.segments == Segments::StackOrData ? Stack : Data;
}

std::string_view unit_name(uint8_t size, Type type) {
  if (is_float(type)) return type == Type::F32 ? "float" : "double";
  return size == 1 ? "byte" : size == 2 ? "half" : "word";
}

// Stores of one value, an instruction apart.
bool repeats_first(const StoreRun& run, const StoreRun::Store& store) {
  const Statement& s = *store.statement;
  const Statement& first = run.stores.empty() ? s : *run.stores.front().statement;
  const size_t index = run.stores.size();
  return run.assignments.empty() && run.moved == 0 && s.b == first.b &&
         s.pc == first.pc + 4 * index && s.step == first.step + index;
}

bool is_pixel(const StoreRun& run, const StoreRun::Store& store) {
  return run.moved == 0 && store.value.constant();
}

Value origin_of(const StoreRun& run) {
  return run.base ? run.base : run.stores.front().statement->a;
}

class StatementWriter {
 public:
  StatementWriter(int64_t uncounted_steps, Names& names, const Translation& translation)
      : uncounted_steps_(uncounted_steps),
        names_(names),
        doubles_(translation.doubles),
        precise_(translation.module.precise) {}

  Lines run(Statements rest) && {
    while (!rest.empty()) {
      size_t used = write_store_list(rest);
      if (used == 0) used = write_picture(rest);
      if (used == 0) used = write_product(rest);
      if (used == 0) used = write_division(rest);
      if (used == 0) write(rest.front());
      rest = rest.subspan(std::max<size_t>(used, 1));
    }
    return std::move(lines_);
  }

 private:
  ExpressionWriter values(const Statement& s) { return {names_, doubles_, s.pc}; }

  void add(const Statement& s, const std::string& code, std::vector<Site> sites = {}) {
    const bool is_plain = s.kind == Kind::Assign || s.checks_overflow();
    lines_.push_back({code + ";", s.pc, std::move(sites), is_plain ? s.target : 0});
  }

  Site site(const Statement& s, uint32_t detail = 0) const {
    return {s.pc, uncounted_steps_ + s.step, detail};
  }

  void write(const Statement& s) {
    ExpressionWriter writer = values(s);
    switch (s.kind) {
      case Kind::Assign: return add(s, writer.assignment(s.target, s.a));
      case Kind::CheckedAdd:
      case Kind::CheckedSub: return write_checked_sum(s);
      case Kind::Load: {
        const std::string load = fmt::format(
            "load_{}{}({})", s.size < 4 && !s.sign_extends ? "unsigned_" : "",
            unit_name(s.size, s.size == 8 ? Type::F64 : register_type(s.target)), writer.text(s.a));
        return add(s, writer.assignment(s.target, load), {site(s, expected_of(s))});
      }
      case Kind::Store:
        return add(s,
                   fmt::format("store_{}({}, {})", unit_name(s.size, s.b->type), writer.text(s.a),
                               writer.text(s.b)),
                   {site(s, expected_of(s))});
      case Kind::Guard:
        return add(s, fmt::format("if ({}) interpret()", writer.text(~s.a)), {site(s)});
      case Kind::GuardSpan:
        return add(s,
                   fmt::format("if (!is_ordinary({}, {})) interpret()", writer.text(s.a), s.length),
                   {site(s)});
      case Kind::Syscall: return add(s, s.service ? service_call(s) : "syscall()", {site(s)});
      default: throw std::logic_error("C++ is emitted from IR that is not restructured");
    }
  }

  void write_checked_sum(const Statement& s) {
    ExpressionWriter writer = values(s);
    const int64_t number = s.b.constant().value_or(0);
    const bool negates = number < 0 && number > INT16_MIN && writer.text(s.b).starts_with('-');
    std::pair operands(writer.text(s.a), writer.text(negates ? s.b.like(-number) : s.b));
    const bool is_index = s.kind == Kind::CheckedAdd && !negates && s.b.constant() &&
                          names_.address(static_cast<int32_t>(number), s.pc);
    if (is_index) std::swap(operands.first, operands.second);
    const std::string sum =
        fmt::format("{}({}, {})", (s.kind == Kind::CheckedAdd) != negates ? "add" : "subtract",
                    operands.first, operands.second);
    add(s, writer.assignment(s.target, sum), {site(s)});
  }

  // See marsc::emitted::Syscalls.
  std::string service_call(const Statement& s) {
    const auto registers = [](uint64_t mask) {
      std::vector<Variable> found;
      for (Variable v = 0; v < var::hi; ++v) {
        if ((mask >> v & 1) == 0) continue;
        const bool is_pair = var::is_single(v) && (mask >> v & 2) != 0;
        found.push_back(is_pair ? var::double_of(v++ - var::first_single) : v);
      }
      return found;
    };
    std::vector<Variable> arguments = registers(s.service->reads);
    std::vector<Variable> results = registers(s.service->writes);
    Variable returned = 0;
    if (results.size() == 1 || (!results.empty() && results.back() >= var::first_single)) {
      returned = results.back();
      results.pop_back();
    }
    arguments.insert(arguments.end(), results.begin(), results.end());
    const ExpressionWriter writer = values(s);
    std::string list;
    for (Variable v : arguments) list += (list.empty() ? "" : ", ") + writer.variable(v).text;
    return writer.assignment(returned, fmt::format("sys.{}({})", s.service->name, list));
  }

  // Each of the next four writes what it can as one statement, and tells how much that was.

  size_t write_store_list(Statements rest) {
    const StoreRun run = find_store_run(rest, repeats_first);
    if (run.stores.size() < fewest_like_stores) return 0;
    const Statement& first = *run.stores.front().statement;
    ExpressionWriter writer = values(first);
    lines_.push_back(
        {fmt::format("store_words({}, {}, {{", writer.text(origin_of(run)), writer.text(first.b)),
         first.pc,
         {site(first, Data)}});
    write_items(run, offsets_per_line,
                [](int32_t offset, const StoreRun::Store&) { return std::to_string(offset); });
    return run.length;
  }

  size_t write_picture(Statements rest) {
    // A handler would see the registers that are assigned late.
    const StoreRun run = precise_ ? StoreRun() : find_store_run(rest, is_pixel);
    if (run.stores.size() < fewest_pixels) return 0;
    const Statement& first = *run.stores.front().statement;
    Line opening{fmt::format("store_table({}, {{", values(first).text(origin_of(run))),
                 first.pc,
                 {site(first)}};
    for (const StoreRun::Store& store : run.stores) {
      opening.listed_sites.push_back(site(*store.statement, Data));
    }
    lines_.push_back(std::move(opening));
    write_items(run, pixels_per_line, [&](int32_t offset, const StoreRun::Store& store) {
      return fmt::format("{{{}, {}}}", offset,
                         ExpressionWriter(names_, doubles_, store.value_pc).text(store.value));
    });
    for (const Statement* assignment : run.assignments) write(*assignment);
    return run.length;
  }

  void write_items(const StoreRun& run, size_t per_line, auto spell) {
    const uint32_t origin = run.base ? 0 : run.stores.front().offset;
    for (size_t i = 0; i < run.stores.size(); ++i) {
      if (i % per_line == 0) lines_.push_back({.code = "   "});
      const StoreRun::Store& store = run.stores[i];
      lines_.back().code += fmt::format(" {}{}", spell(store.offset - origin, store),
                                        i + 1 < run.stores.size() ? "," : "});");
    }
  }

  // The helper sets both HI and LO. If the IR sets only one, nothing reads the other.
  size_t write_product(Statements rest) {
    const auto last = std::ranges::find_if(rest, [&](const Statement& s) {
      return s.pc != rest.front().pc || (s.target != var::hi && s.target != var::lo);
    });
    if (last == rest.begin()) return 0;
    const bool has_result = last != rest.end() && last->pc == rest.front().pc;
    const Statement& final = has_result ? *last : *std::prev(last);
    if (final.kind != Kind::Assign || final.a->op != Op::Mul) return 0;
    const Value a = final.a.operand(0);
    const Value b = final.a.operand(1);
    const bool matches = std::all_of(rest.begin(), last, [&](const Statement& s) {
      if (s.target == var::lo) return s.a == final.a;
      return s.a == low_word(widen_signed(a) * widen_signed(b) >> 32);
    });
    const size_t count = last - rest.begin() + (has_result ? 1 : 0);
    if (!matches || count == 1) return 0;
    ExpressionWriter writer = values(final);
    add(final, writer.assignment(has_result ? final.target : 0,
                                 fmt::format("multiply({}, {})", writer.text(a), writer.text(b))));
    return count;
  }

  size_t write_division(Statements rest) {
    const Statement& first = rest.front();
    if (first.kind != Kind::Assign || first.a->op != Op::Select) return 0;
    const Value division = first.a.operand(2);
    if (division->op != Op::DivSigned && division->op != Op::RemSigned) return 0;
    const Value a = division.operand(0);
    const Value b = division.operand(1);
    const auto is_part = [&](const Statement& s, Variable target, Op op) {
      return s.pc == first.pc && s.target == target &&
             s.a == select(equal(b, b.like(0)), a->pool->read(target), make(op, a, b));
    };
    size_t count = is_part(first, var::hi, Op::RemSigned) ? 1 : 0;
    if (count < rest.size() && rest[count].pc == first.pc) {
      if (!is_part(rest[count++], var::lo, Op::DivSigned)) return 0;
    }
    ExpressionWriter writer = values(first);
    lines_.push_back({fmt::format("divide({}, {});", writer.text(a), writer.text(b)), first.pc});
    return count;
  }

  int64_t uncounted_steps_;
  Names& names_;
  uint32_t doubles_;
  bool precise_;
  Lines lines_;
};

}  // namespace

bool drop_implied_assignments(Block& block) {
  std::vector<Statement> kept;
  size_t number = 0;  // 1 + where in `kept` a service was chosen, while nothing has seen that
  for (const Statement& s : block.statements) {
    if (s.service != nullptr && number != 0) kept.erase(kept.begin() + number - 1);
    if (s.can_fault() || s.is_guard() || (s.reads() | s.writes()).contains(isa::reg::v0)) {
      number = 0;
    }
    if (s.kind == Kind::Assign && s.target == isa::reg::v0 && s.a.constant())
      number = kept.size() + 1;
    kept.push_back(s);
  }
  block.statements = std::move(kept);

  const Terminator& exit = block.terminator;
  if (exit.kind != Terminator::Kind::Call || block.statements.empty()) return false;
  const Statement& last = block.statements.back();
  const bool links = last.pc == exit.pc && last.target == isa::reg::ra && last.a.constant() &&
                     !exit.value->reads.contains(isa::reg::ra);
  if (links) block.statements.pop_back();
  return links;
}

Lines write_statements(const Block& block, int64_t uncounted_steps, Names& names,
                       const Translation& translation) {
  return StatementWriter(uncounted_steps, names, translation).run(block.statements);
}

}  // namespace marsc::backend::cpp
