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
  AssetSource& source_;
  std::unordered_map<std::string_view, AssetPtr> loaded_;
};

}  // namespace offstage
