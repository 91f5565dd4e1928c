// The back end of the native command. The auto engine compiles on another thread.
#include "driver/compiler.h"

#include <fmt/core.h>

#include <filesystem>
#include <future>
#include <thread>

#include "backend/llvm/compile.h"
#include "backend/llvm/debug_link.h"
#include "runtime/os/mapping.h"

namespace marsc::driver {
namespace {

class BackgroundCompiler final : public runtime::CodeSource {
 public:
  BackgroundCompiler(const isa::Program& program, backend::Options options, uint64_t warm_up)
      : program_(program), options_(std::move(options)), warm_up_(warm_up) {
    options_.passes.enters_every_loop = false;
  }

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

// In the build tree or else where it is installed, both seen from this executable.
std::string find_part(const char* built, const char* installed, std::string_view wanted_by,
                      std::string_view advice = "") {
  namespace fs = std::filesystem;
  const fs::path home = fs::read_symlink("/proc/self/exe").parent_path();
  if (fs::exists(home / built)) return home / built;
  const fs::path path = (home / installed).lexically_normal();
  if (fs::exists(path)) return path;
  throw std::runtime_error(
      fmt::format("{} needs {}, which is missing{}", wanted_by, path.string(), advice));
}

std::string find_library() {
  return find_part("lib/libmarsc.a", MARSC_INSTALLED_LIBRARIES "/libmarsc.a", "-g");
}

backend::Options settings_for(const CompileOptions& options) {
  backend::Options settings =
      options.optimize ? backend::Options() : backend::Options::unoptimized();
  settings.precise = options.precise;
  settings.passes.tripwires = options.tripwires;
  settings.code.for_this_cpu = options.for_this_cpu;
  settings.code.debug_info = options.debug_info;
  return settings;
}

}  // namespace

const std::string_view usual_format = "exe";

Compiled compile(const isa::Program& program, const CompileOptions& options) {
  const auto loaded =
      std::make_shared<backend::LoadedCode>(backend::compile(program, settings_for(options)));
  return {loaded, &loaded->code()};
}

std::unique_ptr<runtime::CodeSource> compile_when_it_pays(const isa::Program& program,
                                                          const CompileOptions& options) {
  if (!has_memory_to_compile(program)) return nullptr;
  return std::make_unique<BackgroundCompiler>(program, settings_for(options),
                                              warm_up_steps(program));
}

std::string make_binary(const isa::Program& program, const CompileOptions& options) {
  if (options.debug_info) return backend::make_debug_executable(program, find_library());
  return backend::make_executable(program, backend::compile(program, settings_for(options)));
}

std::string find_page_template() {
  return find_part("web/share/page.html", MARSC_INSTALLED_DATA "/marsc/page.html", "a web page",
                   "\nIn marsc's source folder, run ./dev web to build it.");
}

std::string make_llvm_text(const isa::Program& program, const CompileOptions& options) {
  const backend::Options settings = settings_for(options);
  return backend::generate_llvm_text(backend::translate(program, settings), settings.code);
}

}  // namespace marsc::driver
