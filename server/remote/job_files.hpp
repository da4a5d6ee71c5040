#pragma once

#include <chrono>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "server/remote/downloads.hpp"

namespace offstage::server {

// The remote files of one job. It gets each once, holds it until the job ends, and keeps the job's
// limits on bytes and time. Only files that are asked for count towards those.
class JobFiles {
 public:
  explicit JobFiles(Downloads& downloads) : downloads_(downloads) {}
  JobFiles(const JobFiles&) = delete;
  JobFiles& operator=(const JobFiles&) = delete;
  ~JobFiles() { downloads_.forget(this); }

  // Its download starts with the next one asked for, or that of a fallback once it is needed.
  void expect(ExpectedFile expected);
  // Null if the file is on its way, and the job then waits for it.
  const Arrival* ask(const RemoteFile& file);
  // To be called when a download may have ended, and every so often for the time limit.
  void update();

  // Null unless the job waits.
  const RemoteFile* awaited() const { return awaited_ ? &awaited_->first : nullptr; }
  bool expectsMore() const { return !running_.empty(); }
  // The time spent waiting for origins. Waiting for memory or for a thread is left out, since the
  // server causes that.
  std::chrono::duration<double> waited() const { return waited_; }

 private:
  struct Entry {
    std::shared_ptr<Download> download;
    std::optional<Arrival> answer;
  };
  using Entries = std::map<RemoteFile, Entry>;

  Entries::value_type& start(const RemoteFile& file);
  void countWait(std::chrono::duration<double> elapsed);
  void startExpected();
  void expectFallbacksOf(const RemoteFile& failed);
  void checkAwaited();
  void giveUp(Entries::value_type& entry);
  void makeTimeForFallbacks();
  Arrival withinLimits(const RemoteFile& file, const Arrival& arrival);

  Downloads& downloads_;
  Entries entries_;
  Entries::value_type* awaited_ = nullptr;
  std::deque<RemoteFile> expected_;
  std::map<RemoteFile, std::set<RemoteFile>> fallbacks_;  // By the file that each stands in for.
  size_t expectedNameBytes_ = 0;
  std::vector<std::weak_ptr<Download>> running_;
  int64_t arrivedBytes_ = 0;
  int64_t fetchedBytes_ = 0;  // Of the files asked for: those of URLs and sources,
  int64_t storedBytes_ = 0;   // and those of the store.
  std::chrono::steady_clock::time_point updated_;
  std::chrono::duration<double> waited_{0};
  std::chrono::duration<double> fetchTime_{0};     // The part of that which was not for the store.
  std::chrono::duration<double> behindOthers_{0};  // The part that countWait() may subtract.
  int64_t answersSeen_ = 0;
  bool hasTimedOut_ = false;
};

}  // namespace offstage::server
