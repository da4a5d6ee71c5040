#include "server/base/json_log.hpp"

#include <fmt/chrono.h>
#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <nlohmann/json.hpp>
#include <utility>

namespace offstage::server {
namespace {

std::string jsonLogLine(LogLevel level, std::string_view message, std::string_view members) {
  constexpr std::array kLevelNames{"info", "warning", "error"};
  const int64_t ms =
      std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
  return fmt::format(
      "{{\"time\":\"{:%FT%T}.{:03}Z\",\"level\":\"{}\",\"message\":{}{}}}\n",
      fmt::gmtime(ms / 1000), ms % 1000, kLevelNames.at(static_cast<size_t>(level)),
      nlohmann::json(message).dump(-1, ' ', true, nlohmann::json::error_handler_t::replace),
      members);
}

// Gives up if the reader has gone or the disk is full: there is nowhere to report that.
void writeLogText(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t count = ::write(descriptor, text.data(), text.size());
    if (count >= 0) {
      text.remove_prefix(count);
    } else if (errno == EAGAIN) {
      pollfd room{.fd = descriptor, .events = POLLOUT};
      ::poll(&room, 1, -1);
    } else if (errno != EINTR) {
      return;
    }
  }
}

}  // namespace

class JsonLog::Backlog {
 public:
  void add(std::string_view line) {
    const std::scoped_lock lock(mutex_);
    if (lines_.empty()) changed_.notify_all();
    if (lines_.size() < kMostBytes) {
      lines_ += line;
    } else {
      ++dropped_;
    }
  }

  void writeUntilClosed(int descriptor) {
    for (std::string batch = take(); !batch.empty(); batch = take()) {
      writeLogText(descriptor, batch);
      std::this_thread::sleep_for(kPauseBetweenBatches);
    }
    const std::scoped_lock lock(mutex_);
    written_ = true;
    changed_.notify_all();
  }

  // False if the writer is stuck.
  bool close() {
    std::unique_lock lock(mutex_);
    closed_ = true;
    changed_.notify_all();
    return changed_.wait_for(lock, kLongestWaitAtExit, [&] { return written_; });
  }

 private:
  static constexpr size_t kMostBytes = 1 << 20;
  static constexpr std::chrono::milliseconds kPauseBetweenBatches{10};
  static constexpr std::chrono::seconds kLongestWaitAtExit{1};

  std::string take() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return closed_ || !lines_.empty(); });
    if (dropped_ > 0) {
      lines_ += jsonLogLine(LogLevel::Warning, "the log's reader fell behind",
                            fmt::format(R"(,"droppedLines":{})", std::exchange(dropped_, 0)));
    }
    return std::exchange(lines_, {});
  }

  std::mutex mutex_;
  std::condition_variable changed_;
  std::string lines_;
  int64_t dropped_ = 0;
  bool closed_ = false;
  bool written_ = false;
};

JsonLog::JsonLog(int descriptor)
    : backlog_(std::make_shared<Backlog>()),
      writer_(&Backlog::writeUntilClosed, backlog_, descriptor) {}

JsonLog::~JsonLog() { backlog_->close() ? writer_.join() : writer_.detach(); }

void JsonLog::write(LogLevel level, std::string_view message, std::string_view members) {
  backlog_->add(jsonLogLine(level, message, members));
}

std::string problemMembers(std::string_view problem) {
  const auto fields = nlohmann::json::parse(problem, nullptr, false);
  if (!fields.contains("code")) return {};
  std::string members = R"(,"code":)" + fields["code"].dump();
  if (fields.value("status", 0) >= 500) members += R"(,"detail":)" + fields["detail"].dump();
  return members;
}

}  // namespace offstage::server
