#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace offstage {

// Where the operator lets a `src` lead.
struct AssetSettings {
  std::filesystem::path folder;  // Empty if not given.
  std::filesystem::path store;   // Empty if there is no place for one.
  std::vector<std::string> fetchOrigins;
};

}  // namespace offstage
