#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "renderer/assets/asset.hpp"
#include "server/sources/file_cache.hpp"

namespace offstage::server {

// Reads regular files under one folder, and nothing outside it. Its errors never show where the
// folder is.
class AssetFolder : public renderer::AssetSource {
 public:
  // With an empty `root`, every read is refused. `source` is its name, if it is a named source.
  AssetFolder(std::filesystem::path root, int64_t maxBytes, FileCache& cache,
              std::string_view source = {})
      : root_(std::move(root)), maxBytes_(maxBytes), cache_(cache), source_(source) {}

  renderer::AssetPtr read(std::string_view path) override;

 private:
  std::filesystem::path root_;
  int64_t maxBytes_;
  FileCache& cache_;
  std::string source_;
};

}  // namespace offstage::server
