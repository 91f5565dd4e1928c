// The `Host` of web/node/host.ts, by which the Node command reaches what the C library cannot.
#pragma once

#include <emscripten/val.h>

#include <string_view>

#include "runtime/os/time.h"

namespace marsc::runtime::node {

const emscripten::val& host();

template <typename Result = void, typename... Arguments>
Result call(const char* method, const Arguments&... arguments) {
  return host().call<Result>(method, arguments...);
}

// Good only until the call returns.
inline emscripten::val view_of(std::string_view bytes) {
  const auto* first = reinterpret_cast<const uint8_t*>(bytes.data());
  return emscripten::val(emscripten::typed_memory_view(bytes.size(), first));
}

inline double milliseconds(Duration time) {
  return std::chrono::duration<double, std::milli>(time).count();
}

}  // namespace marsc::runtime::node
