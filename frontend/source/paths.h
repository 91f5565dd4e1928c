// Paths as text. The empty path is the working folder.
#pragma once

#include <string>
#include <string_view>

namespace marsc::frontend {

inline std::string_view file_name(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

inline std::string folder_of(std::string_view path) {
  path.remove_suffix(file_name(path).size());
  while (path.size() > 1 && path.ends_with('/')) path.remove_suffix(1);
  return std::string(path);
}

// An absolute `name` stands alone.
inline std::string path_in(std::string folder, std::string_view name) {
  if (name.starts_with('/')) return std::string(name);
  if (!folder.empty() && !folder.ends_with('/')) folder += '/';
  return folder.append(name);
}

}  // namespace marsc::frontend
