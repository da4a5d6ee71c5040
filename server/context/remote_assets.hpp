#pragma once

#include <memory>
#include <set>
#include <string_view>

#include "renderer/assets/asset.hpp"
#include "server/context/worker_context.hpp"

namespace offstage::server {

// The part of a render's assets that comes over the network.
class RemoteAssets {
 public:
  explicit RemoteAssets(WorkerContext& context) : context_(context) {}

  // Whether any `src` can be remote.
  bool arePossible() const;

  // Throws AssetForbidden unless the URL's origin is allowed.
  RemoteFile fileOfUrl(std::string_view url) const;

  void expect(ExpectedFile file);
  // Null if there is no such file.
  renderer::AssetPtr read(const RemoteFile& file);

 private:
  Supply& supply();

  WorkerContext& context_;
  std::unique_ptr<Supply> supply_;
  std::set<ExpectedFile> expected_;
};

}  // namespace offstage::server
