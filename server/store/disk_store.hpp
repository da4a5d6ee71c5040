#pragma once

#include <filesystem>
#include <functional>

#include "server/store/store.hpp"

namespace offstage::server {

// A store in a folder. Each collection is one flat subfolder, so no folder is ever removed while
// another process writes into it.
class DiskStore : public Store {
 public:
  // The first put() makes the folder. With an empty `folder`, the store is empty and put() fails.
  explicit DiskStore(const std::filesystem::path& folder);

  std::optional<Written> put(const BlobKey& key, std::string_view bytes,
                             const Expected& expected = {}) override;
  std::unique_ptr<Blob> open(const BlobKey& key) const override;
  bool remove(const BlobKey& key, const Expected& expected = {}) override;
  std::vector<StoreEntry> list(Collection collection, std::string_view prefix) const override;
  void checkFormat() const override;

 private:
  std::filesystem::path pathOf(const BlobKey& key) const;
  // Calls `change` under the store's lock, if `file` is as expected, and returns whether it did.
  bool changeIfExpected(const std::filesystem::path& file, const Expected& expected,
                        const std::function<void(bool exists)>& change) const;

  std::filesystem::path root_;
};

}  // namespace offstage::server
