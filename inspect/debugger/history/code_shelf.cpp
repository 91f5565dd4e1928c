#include "inspect/debugger/history/code_shelf.h"

#include <algorithm>
#include <utility>

namespace marsc::inspect {
namespace {

constexpr size_t most_versions = 8;

}  // namespace

bool CodeShelf::choose(const isa::Tripwires& wires) {
  if (!compiler_) return false;
  const auto found = std::ranges::find_if(
      versions_, [&](const Version& version) { return *version.wires == wires; });
  if (found != versions_.end()) {
    versions_.splice(versions_.begin(), versions_, found);
  } else {
    if (versions_.size() == most_versions) {  // the first may be on offer still
      versions_.erase(std::ranges::min_element(std::next(versions_.begin()), versions_.end(), {},
                                               &Version::effort));
    }
    const auto kept = std::make_shared<const isa::Tripwires>(wires);
    versions_.push_front({kept, compiler_(kept)});
  }
  Version& version = versions_.front();
  if (version.source != nullptr && version.code == nullptr && version.effort >= version.ask_at) {
    const Offer offer = version.source->offer(version.effort);
    version.code = offer.code;
    version.ask_at = offer.ask_again_at;
  }
  const abi::CompiledCode* code = version.code != nullptr ? version.code : &none_;
  return std::exchange(offered_, code) != code;
}

void CodeShelf::add_effort(uint64_t steps) {
  if (!versions_.empty()) versions_.front().effort += steps;
}

}  // namespace marsc::inspect
