#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "server/store/store.hpp"

namespace offstage::server {

// The NAME.json files under `folder`, as sorted paths from it. It follows links, and skips what
// starts with a dot, as the inner folders of git and of a ConfigMap do. Throws IoFailed.
std::vector<std::string> jsonFilesUnder(const std::filesystem::path& folder);

// Why `file`, one of those, cannot be rendered as a template. Empty if it can.
std::string_view whyNotServed(const std::filesystem::path& folder, const std::string& file);

// Puts the files of a folder ahead of another store's templates. It follows the folder's path anew
// for every call, because git-sync and Kubernetes deploy by switching a link.
class TemplateFolderStore : public Store {
 public:
  TemplateFolderStore(const std::filesystem::path& folder, std::unique_ptr<Store> behind)
      : folder_(std::filesystem::absolute(folder)), behind_(std::move(behind)) {}

  // Both throw MethodNotAllowed for a template of the folder.
  std::optional<Written> put(const BlobKey& key, std::string_view bytes,
                             const Expected& expected = {}) override;
  bool remove(const BlobKey& key, const Expected& expected = {}) override;

  std::unique_ptr<Blob> open(const BlobKey& key) const override;
  std::vector<StoreEntry> list(Collection collection, std::string_view prefix) const override;
  void checkFormat() const override { behind_->checkFormat(); }

 private:
  std::unique_ptr<Blob> openInFolder(const BlobKey& key) const;
  void refuseChanging(const BlobKey& key) const;

  std::filesystem::path folder_;
  std::unique_ptr<Store> behind_;
};

}  // namespace offstage::server
