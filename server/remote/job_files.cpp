#include "server/remote/job_files.hpp"

#include <fmt/core.h>

#include <utility>

namespace offstage::server {
namespace {

constexpr size_t kMostDownloadsOfAJob = 32;
constexpr size_t kMostExpectedNameBytes = 1 << 20;
// The limit on stored files applies to each one, so this bounds the total that one job holds.
constexpr int64_t kMostFullStoredFiles = 16;

size_t nameBytesOf(const RemoteFile& file) {
  return sizeof(RemoteFile) + file.origin.size() + file.name.size();
}

}  // namespace

void JobFiles::expect(ExpectedFile expected) {
  auto& [file, insteadOf] = expected;
  if (entries_.contains(file)) return;
  const size_t bytes = nameBytesOf(file) + (insteadOf ? nameBytesOf(*insteadOf) : 0);
  if (expectedNameBytes_ + bytes > kMostExpectedNameBytes) return;
  if (!insteadOf) {
    expected_.push_back(std::move(file));
  } else if (!fallbacks_[*insteadOf].insert(std::move(file)).second) {
    return;
  }
  expectedNameBytes_ += bytes;
}

const Arrival* JobFiles::ask(const RemoteFile& file) {
  Entries::value_type& entry = start(file);
  if (!entry.second.answer && awaited_ != &entry) {
    awaited_ = &entry;
    updated_ = std::chrono::steady_clock::now();
    behindOthers_ = {};
  }
  update();
  return entry.second.answer ? &*entry.second.answer : nullptr;
}

void JobFiles::update() {
  const auto now = std::chrono::steady_clock::now();
  const auto elapsed = now - std::exchange(updated_, now);
  if (awaited_) countWait(elapsed);
  startExpected();
  if (awaited_) checkAwaited();
}

// Waiting behind other downloads counts only since the origin last answered one: a burst must not
// time out, but requests to an origin that hangs must.
void JobFiles::countWait(std::chrono::duration<double> elapsed) {
  const Download& download = *awaited_->second.download;
  if (download.waitsForRoom()) return;
  const int64_t answers = download.answersOfOrigin();
  const bool originAnswered = std::exchange(answersSeen_, answers) != answers;
  if (!download.waitsForThread()) {
    behindOthers_ = {};
  } else if (originAnswered) {
    elapsed = -std::exchange(behindOthers_, {});
  } else {
    behindOthers_ += elapsed;
  }
  waited_ += elapsed;
  if (!awaited_->first.isStored()) fetchTime_ += elapsed;
}

JobFiles::Entries::value_type& JobFiles::start(const RemoteFile& file) {
  const auto [entry, isNew] = entries_.try_emplace(file);
  if (isNew) running_.push_back(entry->second.download = downloads_.start(file));
  return *entry;
}

void JobFiles::startExpected() {
  const auto hasEnded = [this](const std::weak_ptr<Download>& held) {
    const std::shared_ptr<Download> download = held.lock();
    if (!download) return true;
    download->poll();
    if (download->waitsForRoom()) expected_.clear();
    const std::optional<Arrival>& arrival = download->arrival();
    if (arrival && arrival->body) arrivedBytes_ += std::ssize(arrival->body->bytes);
    if (arrival && !arrival->body) expectFallbacksOf(download->file());
    return !download->isRunning();
  };
  std::erase_if(running_, hasEnded);
  while (!expected_.empty() && running_.size() < kMostDownloadsOfAJob &&
         arrivedBytes_ - fetchedBytes_ - storedBytes_ < downloads_.maxFileBytes()) {
    start(expected_.front());
    expected_.pop_front();
    std::erase_if(running_, hasEnded);
  }
}

void JobFiles::expectFallbacksOf(const RemoteFile& failed) {
  if (const auto found = fallbacks_.extract(failed)) {
    expected_.insert(expected_.end(), found.mapped().begin(), found.mapped().end());
  }
}

void JobFiles::checkAwaited() {
  auto& [file, entry] = *awaited_;
  Download& download = *entry.download;
  download.poll();
  if (download.waitsForRoom()) downloads_.retry(download, this);
  if (download.arrival()) {
    entry.answer = withinLimits(file, *download.arrival());
  } else if (!file.isStored() && fetchTime_ >= downloads_.settings().timeout) {
    giveUp(*awaited_);
    if (!std::exchange(hasTimedOut_, true)) makeTimeForFallbacks();
  }
  if (entry.answer) awaited_ = nullptr;
}

void JobFiles::giveUp(Entries::value_type& entry) {
  const std::string reason = fmt::format("a render may fetch for {} s in all (--fetch-timeout)",
                                         downloads_.settings().timeout.count());
  entry.second = {nullptr, Arrival{nullptr, fetchError(quote(entry.first.shown()), reason)}};
  expectFallbacksOf(entry.first);
}

// After a timeout, a render goes on only to read fallbacks. The downloads that used up the time are
// given up, and the fallbacks get the whole time again.
void JobFiles::makeTimeForFallbacks() {
  for (Entries::value_type& entry : entries_) {
    const std::shared_ptr<Download>& download = entry.second.download;
    if (download && download->isRunning() && !entry.first.isStored()) giveUp(entry);
  }
  fetchTime_ = {};
}

Arrival JobFiles::withinLimits(const RemoteFile& file, const Arrival& arrival) {
  if (!arrival.body) return arrival;
  const int64_t size = std::ssize(arrival.body->bytes);
  const int64_t most = downloads_.maxFileBytes();
  if (!file.isStored()) {
    if (size > most - fetchedBytes_) return {nullptr, tooLargeToFetch(quote(file.shown()), most)};
    fetchedBytes_ += size;
    return arrival;
  }
  storedBytes_ += size;
  if (storedBytes_ / kMostFullStoredFiles > most) {
    return {nullptr,
            limitError(Limit::Body, fmt::format("{} is too large: a render may read {} times {} "
                                                "bytes (<limit>) from a store on S3",
                                                quote(file.shown()), kMostFullStoredFiles, most))};
  }
  return arrival;
}

}  // namespace offstage::server
