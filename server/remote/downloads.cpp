#include "server/remote/downloads.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace offstage::server {
namespace {

renderer::Digest cacheKeyOf(const RemoteFile& file) {
  return renderer::digestOf(file.kind, renderer::digestOfBytes(file.origin),
                            renderer::digestOfBytes(file.name));
}

}  // namespace

Downloads::Downloads(const AssetSettings& settings, int64_t maxFileBytes,
                     std::shared_ptr<const Store> store, const std::function<void()>& wake,
                     int64_t workerMemory)
    : settings_(settings.fetch),
      maxFileBytes_(maxFileBytes),
      workerMemory_(workerMemory),
      room_(new ByteRoom{settings_.maxBytes + settings_.cacheBytes}),
      cache_(settings_.cacheBytes) {
  const auto addOrigin = [&](const std::string& name, std::shared_ptr<Origin> origin) {
    origins_[name] = {std::move(origin), std::make_unique<ThreadPool>(settings_.maxFetches, wake)};
  };
  addOrigin({}, storeOrigin(std::move(store)));
  for (const std::string& origin : settings_.origins) addOrigin(origin, urlOrigin(settings_));
  for (const NamedSource& source : settings.sources) {
    if (source.kind == NamedSource::Kind::Folder) continue;
    addOrigin(source.name, sourceOrigin(source, settings_));
  }
}

std::shared_ptr<Download> Downloads::start(const RemoteFile& file) {
  if (const auto found = joinable_.find(file); found != joinable_.end()) {
    Download& running = *found->second;
    running.poll();
    // A connection that has hung must not be kept alive by ever new renders.
    if (!running.arrival_ &&
        std::chrono::steady_clock::now() - running.started_ < settings_.timeout) {
      count(DownloadOutcome::Shared);
      return running.shared_from_this();
    }
  }
  auto download = std::make_shared<Download>(*this, file);
  if (const auto known = cache_.find(cacheKeyOf(file)); known && isFresh(*known)) {
    count(DownloadOutcome::Fresh);
    download->arrival_ = {known->body};
    return download;
  }
  // A read of the store that is under way may miss a write that has since been acknowledged.
  if (!file.isStored()) joinable_[file] = download.get();
  attempt(*download, ByteLease(room_));
  return download;
}

void Downloads::retry(Download& download, const void* job) {
  const int64_t wanted = download.lack_.value().wanted;
  if (ByteLease lease(room_); lease.tryToHold(wanted)) return attempt(download, std::move(lease));
  if (jobBeyondRoom_ != nullptr && jobBeyondRoom_ != job) return;
  jobBeyondRoom_ = job;
  attempt(download, ByteLease(room_, true));
}

void Downloads::forget(const void* job) {
  if (jobBeyondRoom_ == job) jobBeyondRoom_ = nullptr;
}

void Downloads::attempt(Download& download, ByteLease lease) {
  const RemoteFile& file = download.file_;
  download.lack_.reset();
  download.started_ = std::chrono::steady_clock::now();
  try {
    const auto origin = origins_.find(file.origin);
    if (origin == origins_.end())
      throw Error(ErrorCode::AssetForbidden, "the origin is not allowed");
    auto task =
        std::make_shared<Attempt>(origin->second.origin, file, cache_.find(cacheKeyOf(file)),
                                  std::min(maxFileBytes_, workerMemory_), std::move(lease));
    origin->second.threads->add(task);
    download.origin_ = &origin->second;
    download.attempt_ = std::move(task);
  } catch (const Error& error) {
    download.arrival_ = {nullptr, error};
  }
}

void Downloads::keep(const Download& download, const Attempt::Result& result) {
  // After a failure, the old version may still save a download.
  if (result.error) return count(DownloadOutcome::Failed);
  const renderer::Digest key = cacheKeyOf(download.file_);
  cache_.erase(key);
  if (!result.copy) return count(DownloadOutcome::Failed);
  count(result.unchanged ? DownloadOutcome::Unchanged : DownloadOutcome::Downloaded);
  const OriginCopy& copy = *result.copy;
  if (copy.version.canRevalidate() || isFresh(copy)) {
    cache_.get(key, [&] { return copy; });
  }
}

bool Downloads::isFresh(const OriginCopy& copy) const {
  return settings_.trustMaxAge &&
         std::chrono::steady_clock::now() < copy.checked + copy.version.freshFor;
}

Download::~Download() {
  poll();
  if (attempt_) attempt_->stop();
  stopBeingJoinable();
}

void Download::poll() {
  if (!attempt_ || !attempt_->isDone()) return;
  Attempt::Result result = std::exchange(attempt_, nullptr)->takeResult();
  if (!result.error || result.error->originStatus) ++origin_->answers;
  lack_ = result.noRoom;
  if (lack_) return;
  if (result.error && result.error->limit == Limit::Body &&
      owner_.workerMemory_ < owner_.maxFileBytes_) {
    result.error =
        Error(ErrorCode::OutOfMemory,
              fmt::format("{} is larger than the limit of {} bytes (--max-worker-memory)",
                          quote(file_.shown()), owner_.workerMemory_));
  }
  owner_.keep(*this, result);
  arrival_ = {result.copy ? result.copy->body : nullptr, std::move(result.error)};
  stopBeingJoinable();
}

void Download::stopBeingJoinable() {
  const auto found = owner_.joinable_.find(file_);
  if (found != owner_.joinable_.end() && found->second == this) owner_.joinable_.erase(found);
}

}  // namespace offstage::server
