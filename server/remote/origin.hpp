#pragma once

#include <memory>
#include <optional>

#include "server/fetch/fetcher.hpp"
#include "server/remote/remote_file.hpp"
#include "server/sources/asset_settings.hpp"
#include "server/store/store.hpp"

namespace offstage::server {

// Where remote files come from: a host, a source or a store. Calls block, and any thread may make
// them.
class Origin {
 public:
  virtual ~Origin() = default;

  // Absent if there is no such file. `known` may be null. Throws an Error, or NoRoom.
  virtual std::optional<Fetched> read(const RemoteFile& file, const OriginVersion* known,
                                      const DownloadBounds& bounds) = 0;
};

// For URLs, which may redirect to any allowed origin.
std::shared_ptr<Origin> urlOrigin(const FetchSettings& settings);
// For a source on the web or on S3.
std::shared_ptr<Origin> sourceOrigin(const NamedSource& source, const FetchSettings& settings);
std::shared_ptr<Origin> storeOrigin(std::shared_ptr<const Store> store);

}  // namespace offstage::server
