#include "server/remote/own_supplier.hpp"

#include <condition_variable>
#include <mutex>

#include "server/remote/job_files.hpp"

namespace offstage::server {
namespace {

// Lets the rendering thread sleep until a download ends.
class WakeSignal {
 public:
  void notify() {
    const std::scoped_lock lock(mutex_);
    notified_ = true;
    changed_.notify_one();
  }

  void waitAWhile() {
    constexpr std::chrono::milliseconds kLongestSleep{25};
    std::unique_lock lock(mutex_);
    changed_.wait_for(lock, kLongestSleep, [&] { return std::exchange(notified_, false); });
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  bool notified_ = false;
};

class OwnSupply final : public Supply {
 public:
  OwnSupply(Downloads& downloads, WakeSignal& signal)
      : downloads_(downloads), signal_(signal), files_(downloads) {}

  void expect(ExpectedFile file) override { files_.expect(std::move(file)); }

  std::optional<FoundFile> find(const RemoteFile& file) override {
    const Arrival& arrival = await(file);
    if (arrival.error) throw Error(*arrival.error);
    if (!arrival.body) return std::nullopt;
    return FoundFile{arrival.body->digest, std::ssize(arrival.body->bytes)};
  }

  std::string read(const RemoteFile& file) override { return await(file).body->bytes; }

 private:
  const Arrival& await(const RemoteFile& file) {
    for (;; signal_.waitAWhile()) {
      if (const Arrival* arrival = files_.ask(file)) {
        downloads_.forget(&files_);  // Another render on this thread could never get its turn.
        return *arrival;
      }
    }
  }

  Downloads& downloads_;
  WakeSignal& signal_;
  JobFiles files_;
};

class OwnSupplier final : public Supplier {
 public:
  OwnSupplier(const AssetSettings& settings, int64_t maxFileBytes,
              std::shared_ptr<const Store> store)
      : settings_(settings), maxFileBytes_(maxFileBytes), store_(std::move(store)) {}

  std::unique_ptr<Supply> begin() override {
    if (!downloads_)
      downloads_.emplace(settings_, maxFileBytes_, store_, [this] { signal_.notify(); });
    return std::make_unique<OwnSupply>(*downloads_, signal_);
  }

 private:
  const AssetSettings& settings_;
  int64_t maxFileBytes_;
  std::shared_ptr<const Store> store_;
  WakeSignal signal_;
  std::optional<Downloads> downloads_;
};

}  // namespace

std::unique_ptr<Supplier> ownSupplier(const AssetSettings& settings, int64_t maxFileBytes,
                                      std::shared_ptr<const Store> store) {
  return std::make_unique<OwnSupplier>(settings, maxFileBytes, std::move(store));
}

}  // namespace offstage::server
