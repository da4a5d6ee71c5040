#pragma once

#include <sys/stat.h>

#include <functional>
#include <string>
#include <string_view>

#include "renderer/assets/asset.hpp"
#include "renderer/support/lru_cache.hpp"

namespace offstage::server {

renderer::Asset assetOf(std::string_view src, std::string bytes);

// Spares reading and hashing a file again while it stays as it was.
class FileCache {
 public:
  explicit FileCache(size_t budget) : cache_(budget) {}

  // `file` is the status of what `read` would read.
  renderer::AssetPtr get(std::string_view src, const struct stat& file,
                         const std::function<std::string()>& read);
  renderer::CacheCounts counts() const { return cache_.counts(); }

 private:
  renderer::LruCache<renderer::Asset> cache_;
};

}  // namespace offstage::server
