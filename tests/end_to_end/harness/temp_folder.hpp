#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>

#include "tests/namespaces.hpp"

namespace offstage {

// A new folder that goes, with all in it, when the test ends.
class TempFolder {
 public:
  TempFolder();
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder();

  const std::filesystem::path& path() const { return path_; }
  std::string operator/(std::string_view name) const { return path_ / name; }

  // Makes the folders on the way, and returns the file's path.
  std::string write(std::string_view name, std::string_view bytes) const;
  std::string read(std::string_view name) const;
  bool has(std::string_view name) const { return std::filesystem::exists(path_ / name); }
  std::set<std::string> namesIn(std::string_view subfolder) const;

 private:
  std::filesystem::path path_;
};

}  // namespace offstage
