#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "renderer/support/lru_cache.hpp"
#include "server/remote/attempt.hpp"
#include "server/remote/download_counts.hpp"

namespace offstage::server {

// How a download ended. If neither member is set, the origin has no such file.
struct Arrival {
  std::shared_ptr<const RemoteBody> body;
  std::optional<Error> error;
};

class Download;

// A process's remote files: those that it has kept, and those on their way. It belongs to one
// thread, which it never blocks, and outlives its downloads.
class Downloads {
 public:
  // Another thread calls `wake` whenever a download may have ended. A file larger than
  // `workerMemory` could never be rendered, so its download ends there with OutOfMemory.
  Downloads(const AssetSettings& settings, int64_t maxFileBytes, std::shared_ptr<const Store> store,
            const std::function<void()>& wake, int64_t workerMemory = INT64_MAX);

  // Joins a download of that file if there is one.
  std::shared_ptr<Download> start(const RemoteFile& file);

  // Starts a download again that found no room, if there is room now. One `job` at a time may go
  // beyond the room, until it is forgotten: or else jobs could each wait for what the others hold.
  void retry(Download& download, const void* job);
  void forget(const void* job);

  const FetchSettings& settings() const { return settings_; }
  int64_t maxFileBytes() const { return maxFileBytes_; }
  DownloadCounts counts() const { return {outcomes_, room_->used}; }

 private:
  friend class Download;

  struct OriginState {
    std::shared_ptr<Origin> origin;
    std::unique_ptr<ThreadPool> threads;
    int64_t answers = 0;  // Attempts that the origin has answered.
  };

  void attempt(Download& download, ByteLease lease);
  void keep(const Download& download, const Attempt::Result& result);
  bool isFresh(const OriginCopy& copy) const;
  void count(DownloadOutcome outcome) { ++outcomes_.at(static_cast<size_t>(outcome)); }

  const FetchSettings settings_;
  const int64_t maxFileBytes_;
  const int64_t workerMemory_;
  std::shared_ptr<ByteRoom> room_;
  const void* jobBeyondRoom_ = nullptr;
  renderer::LruCache<OriginCopy> cache_;
  std::map<RemoteFile, Download*> joinable_;
  decltype(DownloadCounts::outcomes) outcomes_{};
  std::map<std::string, OriginState> origins_;  // By RemoteFile::origin.
};

// One download, shared by all the jobs that need its file. It stops when none of them holds it.
class Download : public std::enable_shared_from_this<Download> {
 public:
  Download(Downloads& owner, RemoteFile file) : owner_(owner), file_(std::move(file)) {}
  Download(const Download&) = delete;
  Download& operator=(const Download&) = delete;
  ~Download();

  // Takes the result of its attempt, if that has ended.
  void poll();

  const RemoteFile& file() const { return file_; }
  bool isRunning() const { return attempt_ != nullptr; }
  bool waitsForThread() const { return attempt_ && !attempt_->hasStarted(); }
  // Grows while its origin is answering others.
  int64_t answersOfOrigin() const { return origin_ != nullptr ? origin_->answers : 0; }
  bool waitsForRoom() const { return lack_.has_value(); }
  const std::optional<Arrival>& arrival() const { return arrival_; }

 private:
  friend class Downloads;

  void stopBeingJoinable();

  Downloads& owner_;
  RemoteFile file_;
  Downloads::OriginState* origin_ = nullptr;
  std::chrono::steady_clock::time_point started_;
  // Exactly one of these is set.
  std::shared_ptr<Attempt> attempt_;
  std::optional<NoRoom> lack_;
  std::optional<Arrival> arrival_;
};

}  // namespace offstage::server
