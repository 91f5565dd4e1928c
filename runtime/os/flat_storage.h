// Guest memory in which address A lies A bytes after the base, as machine code expects.
#pragma once

#include <memory>

#include "runtime/machine/storage.h"

namespace marsc::runtime {

// Only the segments are mapped, so it takes 12 MiB of the process's allowance and not 4 GiB. One
// storage at a time can track writes, for Storage::was_written. Throws std::runtime_error.
std::unique_ptr<Storage> flat_storage(const isa::MemoryLayout& layout, bool track_writes = false);

// The same, but a forked process sees what this one stores.
std::unique_ptr<Storage> shared_flat_storage(const isa::MemoryLayout& layout);

}  // namespace marsc::runtime
