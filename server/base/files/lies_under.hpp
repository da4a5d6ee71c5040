#pragma once

#include <algorithm>
#include <filesystem>

namespace offstage::server {

// By their names alone, so links must have been resolved in both.
inline bool liesUnder(const std::filesystem::path& path, const std::filesystem::path& folder) {
  return std::ranges::mismatch(folder, path).in1 == folder.end();
}

}  // namespace offstage::server
