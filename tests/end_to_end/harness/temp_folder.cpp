#include "tests/end_to_end/harness/temp_folder.hpp"

#include <cstdlib>
#include <fstream>
#include <stdexcept>

#include "tests/strings.hpp"

namespace offstage {

TempFolder::TempFolder() {
  std::string pattern = std::filesystem::temp_directory_path() / "offstage-test-XXXXXX";
  if (::mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  path_ = pattern;
}

TempFolder::~TempFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string TempFolder::write(std::string_view name, std::string_view bytes) const {
  const std::filesystem::path file = path_ / name;
  std::filesystem::create_directories(file.parent_path());
  std::ofstream(file, std::ios::binary) << bytes;
  return file;
}

std::string TempFolder::read(std::string_view name) const { return contentsOf(path_ / name); }

std::set<std::string> TempFolder::namesIn(std::string_view subfolder) const {
  std::set<std::string> names;
  for (const auto& entry : std::filesystem::directory_iterator(path_ / subfolder)) {
    names.insert(entry.path().filename());
  }
  return names;
}

}  // namespace offstage
