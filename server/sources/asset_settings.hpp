#pragma once

#include <filesystem>
#include <vector>

#include "server/fetch/fetch_settings.hpp"
#include "server/sources/named_source.hpp"

namespace offstage::server {

// Where the operator lets a `src` lead.
struct AssetSettings {
  std::filesystem::path folder;  // Empty if not given.
  std::filesystem::path
      store;  // A folder or s3://BUCKET/PREFIX. Empty if there is no place for one.
  std::filesystem::path templates;  // Empty if not given.
  FetchSettings fetch;
  std::vector<NamedSource> sources;
};

}  // namespace offstage::server
