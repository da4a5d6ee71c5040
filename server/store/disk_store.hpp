#pragma once

#include <filesystem>

#include "server/store/store.hpp"

namespace offstage::server {

// A store in a folder. Each collection is one flat subfolder, so "a" and "a/b" can both be stored,
// and no folder is ever removed while another process writes into it.
class DiskStore : public Store {
 public:
  // The first put() makes the folder. With an empty `folder`, the store is empty and put() fails.
  explicit DiskStore(const std::filesystem::path& folder);

  bool put(const BlobKey& key, std::string_view bytes) override;
  std::unique_ptr<Blob> open(const BlobKey& key) const override;
  bool remove(const BlobKey& key) override;
  std::vector<StoreEntry> list(Collection collection, std::string_view prefix) const override;
  void checkFormat() const override;

 private:
  std::filesystem::path pathOf(const BlobKey& key) const;
  void write(const std::filesystem::path& target, std::string_view bytes) const;

  std::filesystem::path root_;
};

}  // namespace offstage::server
