// A shared library that is loaded only when needed, so that a built binary starts without it.
#pragma once

#include <dlfcn.h>

#include <stdexcept>
#include <string>

// Declares a member of a Library that points to the function of the same name.
#define MARSC_IMPORT(name) \
  decltype(&::name) const name = reinterpret_cast<decltype(&::name)>(find(#name))

namespace marsc::runtime {

// Says what this machine lacks.
struct Unavailable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Never unloaded, since such libraries leave threads and exit handlers behind.
class Library {
 protected:
  // These throw Unavailable.
  Library(const char* file, const std::string& description)
      : handle_(dlopen(file, RTLD_LAZY | RTLD_LOCAL)), description_(description) {
    if (handle_ == nullptr) throw Unavailable(description + " is not installed");
  }

  void* find(const char* name) const {
    void* function = dlsym(handle_, name);
    if (function == nullptr) throw Unavailable(description_ + " is too old to have " + name);
    return function;
  }

 private:
  void* handle_;
  std::string description_;
};

}  // namespace marsc::runtime
