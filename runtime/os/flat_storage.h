// Guest memory in which address A lies A bytes after the base, as machine code expects.
// Under Node, whose compiled code folds addresses, these give compact storage.
#pragma once

#include <memory>

#include "runtime/machine/storage.h"

namespace marsc::runtime {

// Only the segments are mapped, so it takes 12 MiB of the process's allowance and not 4 GiB. One
// storage at a time can track writes, for Storage::was_written. Throws std::runtime_error.
std::unique_ptr<Storage> flat_storage(const isa::MemoryLayout& layout, bool track_writes = false);

// Whether tracked storage notices every store. If not, it knows only of Machine::store.
extern const bool catches_stores;

// Flat storage in which a forked process sees what this one stores.
std::unique_ptr<Storage> shared_flat_storage(const isa::MemoryLayout& layout);

}  // namespace marsc::runtime
