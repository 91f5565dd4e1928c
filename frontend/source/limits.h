// Bounds that keep any input, however hostile or careless, within seconds and a few hundred
// megabytes. Each is for a whole assembly. docs/compatibility.md states them for users.
#pragma once

#include <cstddef>

namespace marsc::frontend::limits {

inline constexpr size_t source_bytes = 32 << 20;
inline constexpr size_t source_files = 4096;
inline constexpr size_t path_bytes = 4096;
inline constexpr size_t include_depth = 64;
inline constexpr size_t lines = 1 << 20;       // that hold code, with those that macros make
inline constexpr size_t tokens = 8 << 20;      // with those that macros and `.eqv` make
inline constexpr size_t names = 1 << 18;       // labels, macros and `.eqv` names
inline constexpr size_t references = 1 << 18;  // that directives make to labels not yet known
inline constexpr size_t macro_depth = 256;
inline constexpr size_t eqv_depth = 256;
inline constexpr size_t substituted_bytes = 128 << 20;  // of text that macros and `.eqv` rewrite
inline constexpr size_t instructions = 2 << 20;         // all that user and kernel text can hold
inline constexpr size_t data_bytes = 32 << 20;          // stored, counting overwrites

inline constexpr size_t display_comment_bytes = 4 << 20;  // searched; more is no error

inline constexpr size_t errors = 30;
inline constexpr size_t unknown_names = 3;  // reported once a file is missing
inline constexpr size_t warnings_of_a_kind = 5;
inline constexpr size_t strict_errors = 200;  // MARS's own limit
inline constexpr size_t strict_warnings_of_a_kind = 1000;

}  // namespace marsc::frontend::limits
