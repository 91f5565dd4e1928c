// Runs a program on an engine. The auto engine interprets at once, and compiles on another thread
// once the program has run long enough to be likely to repay that.
#include "driver/engine.h"

#include <fmt/core.h>

#include <future>
#include <thread>

#include "backend/llvm/compile.h"
#include "runtime/os/mapping.h"

namespace marsc::driver {
namespace {

class BackgroundCompiler final : public runtime::CodeSource {
 public:
  BackgroundCompiler(const isa::Program& program, backend::Options options, uint64_t warm_up)
      : program_(program), options_(std::move(options)), warm_up_(warm_up) {}

  // Where the process may not start a thread, map code or take the memory, it goes on as it is.
  Offer offer(uint64_t steps) override {
    if (steps < warm_up_) return {.ask_again_at = warm_up_};
    try {
      return collect(steps);
    } catch (const std::system_error&) {
      return {};
    } catch (const std::bad_alloc&) {
      return {};
    }
  }

  // The interpreter is deep in loops that have no entry, so compile again with entries there.
  void stranded_at(uint32_t pc) override {
    std::vector<uint32_t>& resume_at = options_.passes.resume_at;
    if (loaded_ == nullptr || pending_.valid() || resume_at.size() >= most_recompilations) return;
    resume_at.push_back(pc);
    wants_code_ = true;
  }

 private:
  static constexpr uint64_t steps_between_looks = 100'000;
  static constexpr size_t most_recompilations = 3;

  Offer collect(uint64_t steps) {
    if (wants_code_ && !pending_.valid()) start();
    if (!pending_.valid()) return {};
    if (pending_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
      return {.ask_again_at = steps + steps_between_looks};
    }
    loaded_ = std::make_unique<backend::LoadedCode>(pending_.get());
    return {.code = &loaded_->code()};
  }

  // The thread has its own copies, so that a run which ends first need not wait for it.
  void start() {
    std::packaged_task<backend::MachineCode()> task(
        [program = program_, options = options_] { return backend::compile(program, options); });
    wants_code_ = false;
    std::future<backend::MachineCode> result = task.get_future();
    std::thread(std::move(task)).detach();
    pending_ = std::move(result);
  }

  const isa::Program& program_;
  backend::Options options_;
  uint64_t warm_up_;
  bool wants_code_ = true;
  std::future<backend::MachineCode> pending_;
  std::unique_ptr<backend::LoadedCode> loaded_;
};

// Interpreting this many steps takes about a fifth as long as compiling the program.
uint64_t warm_up_steps(const isa::Program& program) {
  return 1'000'000 + 4'000 * std::min<uint64_t>(program.text.size(), 4'000);
}

// LLVM does not survive running out of memory, and would take the program's share with it.
bool has_memory_to_compile(const isa::Program& program) {
  constexpr uint64_t at_least = 192 << 20, for_each_instruction = 16 << 10;
  return runtime::memory_limit() >= at_least + for_each_instruction * program.text.size();
}

}  // namespace

Engine parse_engine(std::string_view name, std::string_view origin) {
  if (name == "auto") return Engine::Auto;
  if (name == "native") return Engine::Native;
  if (name == "interpreter") return Engine::Interpreter;
  throw std::runtime_error(
      fmt::format("{} must be auto, native or interpreter, not '{}'", origin, name));
}

runtime::Outcome run_on(const EngineOptions& engine, const isa::Program& program,
                        const runtime::RunOptions& options) {
  if (engine.engine == Engine::Interpreter || program.settings.self_modifying ||
      (engine.engine == Engine::Auto && !has_memory_to_compile(program))) {
    return runtime::run(program, options);
  }
  const backend::Options settings{.precise = engine.precise,
                                  .code = {.for_this_cpu = engine.for_this_cpu}};
  if (engine.engine == Engine::Auto) {
    BackgroundCompiler compiler(program, settings, warm_up_steps(program));
    return runtime::run(program, options, &compiler);
  }
  std::optional<runtime::TimeoutGuard> guard(options);
  const backend::LoadedCode loaded(backend::compile(program, settings));
  guard.reset();
  runtime::ReadyCode code(loaded.code());
  return runtime::run(program, options, &code);
}

}  // namespace marsc::driver
