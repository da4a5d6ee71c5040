#include "renderer/assets/asset_loader.hpp"

#include "renderer/assets/data_uri.hpp"

namespace offstage {

const AssetPtr& AssetLoader::load(std::string_view src) {
  if (const auto found = loaded_.find(src); found != loaded_.end()) return found->second;
  AssetPtr asset =
      isDataUri(src) ? std::make_shared<const Asset>(readDataUri(src)) : source_.read(src);
  return loaded_.emplace(src, std::move(asset)).first->second;
}

}  // namespace offstage
