#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

#include "renderer/assets/asset.hpp"
#include "server/sources/file_cache.hpp"

namespace offstage::server {

// Reads regular files under one folder, and nothing outside it. Its errors never show where the
// folder is.
class AssetFolder : public renderer::AssetSource {
 public:
  // With an empty `root`, every read is refused.
  AssetFolder(std::filesystem::path root, int64_t maxBytes, FileCache& cache)
      : root_(std::move(root)), maxBytes_(maxBytes), cache_(cache) {}

  renderer::AssetPtr read(std::string_view src) override;

 private:
  std::filesystem::path root_;
  int64_t maxBytes_;
  FileCache& cache_;
};

}  // namespace offstage::server
