#pragma once

#include <filesystem>
#include <string_view>

#include "renderer/assets/asset.hpp"
#include "server/jobs/asset_folder.hpp"
#include "server/jobs/studio.hpp"

namespace offstage {

// Everything that a `src` may name. Make one for each render: it costs nothing.
class JobAssets : public AssetSource {
 public:
  // Without --assets, paths are read from the folder of `document`, if that is given.
  explicit JobAssets(Studio& studio, const std::filesystem::path& document = {});

  AssetPtr read(std::string_view src) override;

 private:
  AssetPtr readStored(std::string_view src);

  Studio& studio_;
  AssetFolder folder_;
};

}  // namespace offstage
