#pragma once

#include <string>
#include <unordered_map>

#include "renderer/assets/asset.hpp"

namespace offstage {

// One render's view of its assets: decodes `data:` URIs, and reads every other `src` once, so that
// a file replaced meanwhile cannot appear in two versions.
class AssetLoader {
 public:
  explicit AssetLoader(AssetSource& source) : source_(source) {}

  // `src` must outlive the loader.
  const AssetPtr& load(std::string_view src);

 private:
  // A data URI runs to megabytes, on which the standard hash is slow.
  struct SrcHash {
    size_t operator()(std::string_view src) const { return digestOfBytes(src).low; }
  };

  AssetSource& source_;
  std::unordered_map<std::string_view, AssetPtr, SrcHash> loaded_;
};

}  // namespace offstage
