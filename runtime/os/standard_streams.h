// What every `main` owes to descriptors 0, 1 and 2.
#pragma once

namespace marsc::runtime {

// Gives a closed one a descriptor on which reads and writes fail just the same, so that no file
// opened later takes its number. To be called before anything is opened.
void reserve_standard_streams();

// Throws std::runtime_error if any of what went to `stdout` was lost. The cause that it names is
// in errno, so a failed print must be followed by this at once.
void flush_standard_output();

}  // namespace marsc::runtime
