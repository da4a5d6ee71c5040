#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <utility>

#include "renderer/assets/asset.hpp"
#include "server/context/worker_context.hpp"
#include "server/sources/asset_folder.hpp"
#include "server/sources/form_data.hpp"

namespace offstage::server {

// Everything that a `src` may name. Make one for each render: it keeps to the first version that it
// reads of a file, and counts all that it fetches against one allowance.
class JobAssets : public renderer::AssetSource {
 public:
  // Without --assets, paths are read from the folder of `document`, if that is given.
  explicit JobAssets(WorkerContext& context, const std::filesystem::path& document = {});

  // A part then comes before the file of the same name.
  void attach(FormData uploads) { uploads_ = std::move(uploads); }

  renderer::AssetPtr read(std::string_view src) override;
  renderer::AssetPtr readBeside(std::string_view owner, std::string_view src) override;

 private:
  enum class Place { Uploads, Folder, Store, Web };

  Place placeOf(std::string_view src) const;
  renderer::AssetPtr readOnce(Place place, std::string_view src);
  renderer::AssetPtr readFrom(Place place, std::string_view src);
  renderer::AssetPtr readUploaded(std::string_view src) const;
  renderer::AssetPtr readInFolder(std::string_view src);
  renderer::AssetPtr readStored(std::string_view src);

  WorkerContext& context_;
  AssetFolder folder_;
  FormData uploads_;
  FetchTally fetched_;
  std::map<std::pair<Place, std::string>, renderer::AssetPtr> read_;
};

}  // namespace offstage::server
