#pragma once

#include <filesystem>
#include <set>
#include <string_view>

#include "protocol/base/limits.hpp"

namespace offstage::server {

// Whether a file in a folder is worth trying as an atlas.
bool hasAtlasExtension(const std::filesystem::path& path);

// Picks the atlases that `offstage pack --all-frames` repacks, so that no page is taken twice.
class AtlasFinder {
 public:
  explicit AtlasFinder(const Limits& limits) : limits_(limits) {}

  // Empty if the file is an atlas to repack, and otherwise what it is. Throws if it is a damaged
  // atlas, or was `named` by the user and is none.
  std::string_view consider(const std::filesystem::path& path, bool named);

  // Whether the file comes with an atlas that was picked, as its page or as another of its set.
  bool isPartOfAtlas(const std::filesystem::path& path) const;

 private:
  const Limits& limits_;
  std::set<std::filesystem::path> parts_;
};

}  // namespace offstage::server
