#pragma once

#include <filesystem>

#include "server/fetch/fetcher.hpp"

namespace offstage::server {

// Where the operator lets a `src` lead.
struct AssetSettings {
  std::filesystem::path folder;  // Empty if not given.
  std::filesystem::path
      store;  // A folder or s3://BUCKET/PREFIX. Empty if there is no place for one.
  std::filesystem::path templates;  // Empty if not given.
  FetchSettings fetch;
};

}  // namespace offstage::server
