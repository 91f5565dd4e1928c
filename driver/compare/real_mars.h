// The user's own copy of MARS as an engine, driven by MarsReplay.java.
#pragma once

#include <filesystem>
#include <string>

#include "driver/compare/transcript.h"

namespace marsc::driver {

// All of these throw std::runtime_error when there is no JDK, the jar is not MARS, MARS rejects the
// source, or the program uses what cannot be replayed there.
class RealMars {
 public:
  // The scenario's input must have been read as far as a run reads it.
  RealMars(const std::string& jar, const Scenario& scenario);

  Transcript transcribe() const;
  // From the first instruction to the last, with nothing recorded.
  double time() const;

 private:
  struct Folder {
    Folder();
    ~Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;

    std::filesystem::path path;
  };

  void run(const char* mode) const;
  std::string read(const std::string& name) const;

  std::string jar_;
  Folder folder_;
};

}  // namespace marsc::driver
