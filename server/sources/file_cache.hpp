#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "renderer/assets/asset.hpp"
#include "renderer/support/lasting_cache.hpp"
#include "server/store/version.hpp"

namespace offstage::server {

renderer::Asset assetOf(std::string_view src, std::string bytes);

// Saves reading and hashing a file or a blob again while it is unchanged.
class FileCache {
 public:
  explicit FileCache(size_t ceiling, const renderer::CacheBudget& budget = renderer::CacheBudget())
      : cache_(budget, ceiling) {}

  // `version` is that of what `read` would read. Without one, nothing is cached.
  renderer::AssetPtr get(std::string_view src, const std::optional<Version>& version,
                         const std::function<std::string()>& read);
  renderer::CacheCounts counts() const { return cache_.counts(); }

 private:
  renderer::LastingCache<renderer::Asset> cache_;
};

}  // namespace offstage::server
