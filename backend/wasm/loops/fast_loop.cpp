#include "backend/wasm/loops/fast_loop.h"

#include <ranges>

namespace marsc::backend::wasm {
namespace {

using enum Opcode;
using ir::Op;
using ir::Value;
using Access = VectorPlan::Access;

constexpr uint32_t word_lanes = 4;
constexpr uint32_t fewest_bulk_bytes = 256;  // engines call a library for those

class VectorEmitter {
 public:
  VectorEmitter(Code& code, StatementEmitter& body, const VectorPlan& plan,
                std::span<const Local> pointers)
      : code_(code),
        body_(body),
        plan_(plan),
        pointers_(pointers),
        values_(*plan.repeats->pool),
        iteration_(values_.read(ir::var::iteration)),
        count_(acquire(ValueType::I32)),
        done_(acquire(ValueType::I32)) {}

  void run(const std::function<void()>& leave) {
    const Label scalar = code_.block();
    body_.push(low_word(plan_.repeats - iteration_ + (plan_.exit ? 0 : -1)));
    code_.i32(-plan_.lanes()).op(I32And).tee(count_).op(I32Eqz).br_if(scalar);
    refuse_overlaps(scalar);
    const Label done = code_.block();
    try_bulk(done);
    emit_loop();
    code_.end();
    catch_up();
    if (plan_.exit) {
      body_.push(equal(iteration_, plan_.repeats));
      code_.begin_if();
      leave();
      code_.end();
    }
    code_.end();
    for (const Local local : acquired_) code_.release(local);
  }

 private:
  Local acquire(ValueType type) { return acquired_.emplace_back(code_.acquire(type)); }

  // All lanes make one access before any makes the next. That is out of order if the later one
  // reaches what the earlier one is due to reach in a later lane.
  void refuse_overlaps(Label scalar) {
    for (size_t index = 0; index < plan_.accesses.size(); ++index) {
      const Access& later = plan_.accesses[index];
      for (const Access& earlier : std::span(plan_.accesses).first(index)) {
        if (later.loaded && earlier.loaded) continue;
        const uint32_t gap = later.place.distance - earlier.place.distance - 1;
        if (later.place.pointer == earlier.place.pointer && gap >= vector_bytes - 1) continue;
        code_.get(pointers_[later.place.pointer]).get(pointers_[earlier.place.pointer]).op(I32Sub);
        code_.add32(gap).i32(vector_bytes - 1).op(I32LtU).br_if(scalar, Odds::Rare);
      }
    }
  }

  // For a loop that only copies, or only stores one byte over and over.
  void try_bulk(Label done) {
    const Access& first = plan_.accesses.front();
    const Access& store = plan_.accesses.back();
    if (!store.stored || !store.condition.is(1) || !plan_.sums.empty() || !plan_.extra_steps.is(0))
      return;
    const bool fills = plan_.accesses.size() == 1 && !plan_.varies(store.stored);
    const bool copies = plan_.accesses.size() == 2 && store.stored == first.loaded;
    if (!fills && !copies) return;

    const auto push_start = [&](const Access& access) {
      code_.get(pointers_[access.place.pointer]);
      code_.add32(abi::memory_offset + access.place.distance + plan_.size);
    };
    const Local bytes = acquire(ValueType::I32);
    const Label unfit = code_.block();
    code_.get(count_).i32(plan_.size).op(I32Mul).tee(bytes);
    code_.i32(fewest_bulk_bytes).op(I32LtU).br_if(unfit);
    if (fills) {
      const Value differences = store.stored ^ (store.stored & 0xff) * values_.word(0x01010101);
      body_.push(differences << (32 - 8 * plan_.size));
      code_.br_if(unfit);
      push_start(store);
      body_.push(store.stored);
      code_.get(bytes).memory_fill();
    } else {
      // The loop would read what it had just written.
      push_start(store);
      push_start(first);
      code_.op(I32Sub).get(bytes).op(I32LtU).br_if(unfit);
      push_start(store);
      push_start(first);
      code_.get(bytes).memory_copy();
      // The last words may be wanted, and the copy has them even where it overwrote its source.
      push_start(store);
      code_.get(bytes).op(I32Add).add32(-vector_bytes).access(V128Load).set(define(first.loaded));
    }
    for (const Local pointer : pointers_) code_.get(pointer).get(bytes).op(I32Add).set(pointer);
    code_.br(done).end();
  }

  void emit_loop() {
    const Local extra_steps = acquire(ValueType::V128);
    code_.i32(0).tee(done_).op(I32x4Splat).set(extra_steps);
    for (const auto& [v, next] : plan_.sums) {
      code_.i32(0).op(I32x4Splat).set(define(values_.read(v)));
    }
    for (const Local pointer : pointers_) code_.get(pointer).add32(plan_.size).set(pointer);

    const Label again = code_.loop();
    for (const Access& access : plan_.accesses) emit_access(access);
    if (!plan_.extra_steps.is(0)) {
      push(plan_.extra_steps);
      code_.get(extra_steps).op(I32x4Add).set(extra_steps);
    }
    for (const auto& [v, next] : plan_.sums) {
      push(next);
      code_.set(known(values_.read(v)));
    }
    for (const Local pointer : pointers_) code_.get(pointer).add32(vector_bytes).set(pointer);
    code_.get(done_).add32(plan_.lanes()).tee(done_).get(count_).op(I32Ne).br_if(again).end();

    for (const Local pointer : pointers_) code_.get(pointer).add32(-plan_.size).set(pointer);
    for (uint32_t lane = 0; lane < word_lanes && !plan_.extra_steps.is(0); ++lane) {
      code_.get(extra_steps).op(I32x4ExtractLane, lane).op(I64ExtendI32S);
      code_.get(parameter::steps).op(I64Add).set(parameter::steps);
    }
  }

  void emit_access(const Access& access) {
    const Local pointer = pointers_[access.place.pointer];
    const uint32_t offset = abi::memory_offset + access.place.distance;
    code_.get(pointer);
    if (access.loaded) {
      code_.access(V128Load, offset).set(define(access.loaded));
      return;
    }
    push(access.stored);
    if (!access.condition.is(1)) {
      code_.get(pointer).access(V128Load, offset);
      push(access.condition);
      code_.op(V128Bitselect);
    }
    code_.access(V128Store, offset);
  }

  // Gives the registers the values that they would have after so many iterations one by one.
  void catch_up() {
    const auto add_to_inductions = [&](const std::function<void()>& push_times) {
      for (const auto& [v, step] : plan_.inductions) {
        body_.push(step);
        push_times();
        code_.op(I32Mul).get(body_.local_of(v)).op(I32Add).set(body_.local_of(v));
      }
    };
    add_to_inductions([&] { code_.get(count_).add32(-1); });
    push_results();
    for (const auto& [v, value] : std::views::reverse(plan_.results)) code_.set(body_.local_of(v));
    add_to_inductions([&] { code_.i32(1); });

    for (const auto& [v, next] : plan_.sums) {
      code_.get(body_.local_of(v));
      for (uint32_t lane = 0; lane < word_lanes; ++lane) {
        code_.get(known(values_.read(v))).op(I32x4ExtractLane, lane).op(I32Add);
      }
      code_.set(body_.local_of(v));
    }
    const Local iteration = body_.local_of(ir::var::iteration);
    code_.get(count_).op(I64ExtendI32U).get(iteration).op(I64Add).set(iteration);
  }

  // From the last lane of each load.
  void push_results() {
    std::vector<ir::Variable> loaded;
    for (const Access& access : plan_.accesses) {
      if (!access.loaded || plan_.results.empty()) continue;
      loaded.push_back(*access.loaded.variable());
      code_.get(known(access.loaded)).op(I32x4ExtractLane, word_lanes - 1);
      code_.set(body_.local_of(loaded.back(), ir::Type::I32));
    }
    for (const auto& [v, value] : plan_.results) body_.push(value);
    for (const ir::Variable temporary : loaded) body_.release_temporary(temporary);
  }

  Local define(Value value) {
    const auto [found, is_new] = vectors_.try_emplace(value.operator->());
    return is_new ? found->second = acquire(ValueType::V128) : found->second;
  }
  Local known(Value value) const { return vectors_.at(value.operator->()); }

  // Engines take what does not change out of the loop.
  void push(Value value) {
    if (vectors_.contains(value.operator->())) {
      code_.get(known(value));
      return;
    }
    if (!plan_.varies(value)) {
      splat(value);
    } else if (const auto v = value.variable()) {
      push_induction(value, plan_.inductions.at(*v));
    } else {
      compute(value);
    }
    code_.tee(define(value));
  }

  void splat(Value value) {
    body_.push(value->type == ir::Type::Bool ? convert(Op::SignExtend, ir::Type::I32, value)
                                             : value);
    code_.op(plan_.size == 1 ? I8x16Splat : plan_.size == 2 ? I16x8Splat : I32x4Splat);
  }

  void push_induction(Value start, Value step) {
    splat(start);
    for (uint32_t lane = 1; lane < word_lanes; ++lane) {
      body_.push(start + step * step.like(lane));
      code_.op(I32x4ReplaceLane, lane);
    }
    body_.push(step);
    code_.get(done_).op(I32Mul).op(I32x4Splat).op(I32x4Add);
  }

  void compute(Value value) {
    if (value->op == Op::Select) {
      for (const size_t index : {1, 2, 0}) push(value.operand(index));
    } else if (value->op >= Op::ShiftLeft && value->op <= Op::ShiftRightSigned) {
      push(value.operand(0));
      body_.push(value.operand(1));
    } else {
      for (const Value operand : value->operands()) push(operand);
    }
    code_.op(*lane_opcode(value->op));
  }

  Code& code_;
  StatementEmitter& body_;
  const VectorPlan& plan_;
  std::span<const Local> pointers_;
  ir::ValuePool& values_;
  Value iteration_;
  std::vector<Local> acquired_;
  Local count_;  // of the iterations that the vectors take
  Local done_;
  std::unordered_map<const ir::Node*, Local> vectors_;
};

}  // namespace

FastLoop::FastLoop(Code& code, StatementEmitter& body, Sweeps sweeps)
    : code_(code), body_(body), sweeps_(std::move(sweeps)) {
  for (const auto& [first, stride] : sweeps_.pointers) {
    body_.push_ordinary_place(first);
    body_.push(stride * low_word(stride->pool->read(ir::var::iteration)));
    code_.op(I32Add).set(pointers_.emplace_back(code_.acquire(ValueType::I32)));
  }
  for (const auto& [address, pointer, distance] : sweeps_.members) {
    body_.sweep(address, pointers_[pointer], distance);
  }
}

FastLoop::~FastLoop() {
  body_.end_sweeps();
  for (const Local pointer : pointers_) code_.release(pointer);
}

void FastLoop::emit_vectors(const VectorPlan& plan, const std::function<void()>& leave) {
  VectorEmitter(code_, body_, plan, pointers_).run(leave);
}

void FastLoop::advance_pointers() {
  for (size_t index = 0; index < pointers_.size(); ++index) {
    body_.push(sweeps_.pointers[index].stride);
    code_.get(pointers_[index]).op(I32Add).set(pointers_[index]);
  }
}

}  // namespace marsc::backend::wasm
