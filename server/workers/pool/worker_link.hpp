#pragma once

#include <boost/asio/awaitable.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/local/stream_protocol.hpp>
#include <boost/asio/steady_timer.hpp>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "server/workers/message.hpp"
#include "server/workers/pool/pool_settings.hpp"
#include "server/workers/pool/pool_status.hpp"
#include "server/workers/worker_process.hpp"

namespace offstage::server {

// The server's side of one worker process: its socket, its deadline and its memory.
class WorkerLink : public std::enable_shared_from_this<WorkerLink> {
 public:
  // Starts the process. Throws IoFailed.
  WorkerLink(boost::asio::io_context& io, const std::vector<std::string>& arguments);

  // Returns at once. A failure shows as the end of receive(). `body` may be null.
  void send(std::string fields, std::shared_ptr<const std::string> body);
  // Empty once the process has gone. A message cancels the deadline.
  boost::asio::awaitable<std::optional<Message>> receive();
  // Once the process has gone: whether it left some of the last message unread.
  bool diedBeforeReading() const { return !delivered_ && unanswered_; }

  // Kills the process unless a message arrives in time.
  void expectMessageWithin(Seconds time);
  void stop(WorkerEnding reason);
  bool stopped() const { return stoppedFor_.has_value(); }
  WorkerEnding ending() const { return stoppedFor_.value_or(WorkerEnding::Crash); }

  // Zero once the process has gone.
  int64_t residentBytes() const;

  // Says how the process ended.
  std::string reap() { return process_->reap(); }

 private:
  // Shared with the write, which may outlast the job.
  struct Outgoing {
    Message::Header header;
    std::string fields;
    std::shared_ptr<const std::string> body;
  };

  boost::asio::local::stream_protocol::socket socket_;
  boost::asio::steady_timer deadline_;
  std::optional<WorkerProcess> process_;
  std::optional<FileDescriptor> memoryFile_;  // Kept open, as it is read after every job.
  std::optional<WorkerEnding> stoppedFor_;
  bool unanswered_ = false;
  bool delivered_ = false;
};

}  // namespace offstage::server
