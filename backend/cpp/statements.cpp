#include "backend/cpp/statements.h"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <stdexcept>

#include "backend/cpp/expressions.h"
#include "backend/cpp/store_runs.h"
#include "isa/registers.h"

namespace marsc::backend::cpp {
namespace {

using namespace ir;
using Kind = Statement::Kind;
using Statements = std::span<const Statement>;

// As marsc::emitted::Expected.
enum Expected : uint8_t { Data, Stack, Proved };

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

class StatementWriter {
 public:
  StatementWriter(int64_t uncounted_steps, Names& names, const Prepared& prepared)
      : uncounted_steps_(uncounted_steps),
        names_(names),
        doubles_(prepared.doubles),
        precise_(prepared.module.precise) {}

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
    const size_t count = count_like_stores(rest);
    if (count == 0) return 0;
    const Statement& first = rest.front();
    const auto [base, first_offset] = split_offset(first.a);
    const int64_t origin = base ? 0 : first_offset;
    ExpressionWriter writer = values(first);
    lines_.push_back({fmt::format("store_words({}, {}, {{", writer.text(base ? base : first.a),
                                  writer.text(first.b)),
                      first.pc,
                      {site(first, Data)}});
    for (size_t i = 0; i < count; ++i) {
      if (i % offsets_per_line == 0) lines_.push_back({.code = "   "});
      lines_.back().code +=
          fmt::format(" {}{}", static_cast<int32_t>(split_offset(rest[i].a).offset - origin),
                      i + 1 < count ? "," : "});");
    }
    return count;
  }

  size_t write_picture(Statements rest) {
    // A handler would see the registers that are assigned late.
    const std::optional<Picture> picture = precise_ ? std::nullopt : find_picture(rest);
    if (!picture) return 0;
    const Statement& first = *picture->pixels.front().store;
    const auto [base, first_offset] = split_offset(first.a);
    const int64_t origin = base ? 0 : first_offset;
    const size_t opening = lines_.size();
    lines_.push_back({fmt::format("store_table({}, {{", values(first).text(base ? base : first.a)),
                      first.pc,
                      {site(first)}});
    for (size_t i = 0; i < picture->pixels.size(); ++i) {
      const auto& [store, colour, colour_pc] = picture->pixels[i];
      lines_[opening].listed_sites.push_back(site(*store, Data));
      if (i % pixels_per_line == 0) lines_.push_back({.code = "   "});
      lines_.back().code +=
          fmt::format(" {{{}, {}}}{}", static_cast<int32_t>(split_offset(store->a).offset - origin),
                      ExpressionWriter(names_, doubles_, colour_pc).text(colour),
                      i + 1 < picture->pixels.size() ? "," : "});");
    }
    for (const Statement* assignment : picture->last_assignments) write(*assignment);
    return picture->length;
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
                       const Prepared& prepared) {
  return StatementWriter(uncounted_steps, names, prepared).run(block.statements);
}

}  // namespace marsc::backend::cpp
