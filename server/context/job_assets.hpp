#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>

#include "renderer/assets/asset.hpp"
#include "server/context/remote_assets.hpp"
#include "server/context/worker_context.hpp"
#include "server/sources/asset_folder.hpp"
#include "server/sources/form_data.hpp"

namespace offstage::server {

// Reads a `src` from the uploads, the asset folder, the store, a named source or the web. Make one
// for each render: it reads each file only once.
class JobAssets : public renderer::AssetSource {
 public:
  // Without --assets, paths are read from the folder of `document`, if that is given.
  explicit JobAssets(WorkerContext& context, const std::filesystem::path& document = {});

  // An uploaded part then takes the place of a file of the same name.
  void attach(FormData uploads) { uploads_ = std::move(uploads); }

  renderer::AssetPtr read(std::string_view src) override;
  renderer::AssetPtr readBeside(std::string_view owner, std::string_view src) override;
  void expect(const protocol::Json& document) override;
  void expectBeside(std::string_view owner, std::string_view src) override;

 private:
  enum class Location { Uploads, Folder, Store, Source, Web };

  Location locationOf(std::string_view src) const;
  std::string srcBeside(std::string_view owner, std::string_view src) const;
  // Absent for a file on this machine. Throws AssetForbidden.
  std::optional<RemoteFile> remoteFileOf(Location location, std::string_view src) const;
  // Also absent if it is forbidden, which a read will report.
  std::optional<RemoteFile> fetchableFileOf(std::string_view owner, std::string_view src) const;
  void expectFallback(const protocol::Json& image);
  void expectWithin(const protocol::Json& json, bool inSrc, std::set<std::string_view>& seen);
  renderer::AssetPtr readOnce(Location location, std::string_view src);
  renderer::AssetPtr readFrom(Location location, std::string_view src);
  renderer::AssetPtr readUploaded(std::string_view src) const;
  renderer::AssetPtr readInFolder(std::string_view src);
  renderer::AssetPtr readStored(std::string_view src);
  renderer::AssetPtr readInSource(std::string_view src);

  WorkerContext& context_;
  AssetFolder folder_;
  FormData uploads_;
  RemoteAssets remote_{context_};
  std::map<std::pair<Location, std::string>, renderer::AssetPtr> read_;
};

}  // namespace offstage::server
