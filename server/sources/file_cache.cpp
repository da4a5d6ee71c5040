#include "server/sources/file_cache.hpp"

#include <ctime>

namespace offstage::server {
namespace {

// File times are coarse, so a file that changed just now could change again and keep its times.
bool hasSettled(const struct stat& file) {
  constexpr time_t kCoarsestFileClockSeconds = 2;
  return std::time(nullptr) - file.st_ctim.tv_sec > kCoarsestFileClockSeconds;
}

}  // namespace

renderer::Asset assetOf(std::string_view src, std::string bytes) {
  const renderer::Digest digest = renderer::digestOfBytes(bytes);
  return {std::string(src), std::move(bytes), digest};
}

renderer::AssetPtr FileCache::get(std::string_view src, const struct stat& file,
                                  const std::function<std::string()>& read) {
  const auto load = [&] { return assetOf(src, read()); };
  if (!hasSettled(file)) return std::make_shared<const renderer::Asset>(load());
  return cache_.get(renderer::digestOf(renderer::digestOfBytes(src), file.st_dev, file.st_ino,
                                       file.st_size, file.st_mtim, file.st_ctim),
                    load);
}

}  // namespace offstage::server
