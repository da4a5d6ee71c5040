#include "server/sources/file_cache.hpp"

namespace offstage::server {

renderer::Asset assetOf(std::string_view src, std::string bytes) {
  const renderer::Digest digest = renderer::digestOfBytes(bytes);
  return {std::string(src), std::move(bytes), digest};
}

renderer::AssetPtr FileCache::get(std::string_view src, const std::optional<Version>& version,
                                  const std::function<std::string()>& read) {
  const auto load = [&] { return assetOf(src, read()); };
  if (!version) return std::make_shared<const renderer::Asset>(load());
  return cache_.get(
      renderer::digestOf(renderer::digestOfBytes(src), renderer::digestOfBytes(version->token)),
      load);
}

}  // namespace offstage::server
