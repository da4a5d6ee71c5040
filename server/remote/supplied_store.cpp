#include "server/remote/supplied_store.hpp"

#include "protocol/base/error.hpp"

namespace offstage::server {
namespace {

[[noreturn]] void refuseInWorker() {
  throw Error(ErrorCode::Internal, "a worker can only read what the store holds");
}

class SuppliedBlob final : public Blob {
 public:
  SuppliedBlob(std::unique_ptr<Supply> supply, RemoteFile file, const FoundFile& found)
      : supply_(std::move(supply)), file_(std::move(file)), found_(found) {}

  int64_t size() const override { return found_.size; }
  std::optional<Version> version() const override { return Version{found_.version()}; }
  std::string read() const override { return supply_->read(file_); }
  std::string tag() const override { refuseInWorker(); }
  std::time_t modified() const override { refuseInWorker(); }

 private:
  std::unique_ptr<Supply> supply_;
  RemoteFile file_;
  FoundFile found_;
};

class SuppliedStore final : public Store {
 public:
  explicit SuppliedStore(Supplier& supplier) : supplier_(supplier) {}

  std::unique_ptr<Blob> open(const BlobKey& key) const override {
    using enum RemoteFile::Kind;
    RemoteFile file{key.collection() == Collection::Assets ? StoredAsset : StoredTemplate, "",
                    key.name()};
    std::unique_ptr<Supply> supply = supplier_.begin();
    const std::optional<FoundFile> found = supply->find(file);
    if (!found) return nullptr;
    return std::make_unique<SuppliedBlob>(std::move(supply), std::move(file), *found);
  }

  std::optional<Written> put(const BlobKey& /*key*/, std::string_view /*bytes*/,
                             const Expected& /*expected*/) override {
    refuseInWorker();
  }
  bool remove(const BlobKey& /*key*/, const Expected& /*expected*/) override { refuseInWorker(); }
  std::vector<StoreEntry> list(Collection /*collection*/,
                               std::string_view /*prefix*/) const override {
    refuseInWorker();
  }
  void checkFormat() const override {}

 private:
  Supplier& supplier_;
};

}  // namespace

std::unique_ptr<Store> suppliedStore(Supplier& supplier) {
  return std::make_unique<SuppliedStore>(supplier);
}

}  // namespace offstage::server
