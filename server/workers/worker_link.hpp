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
#include "server/workers/worker_pool.hpp"
#include "server/workers/worker_process.hpp"

namespace offstage {

// The server's hold on one worker process: its socket and its deadline.
class WorkerLink : public std::enable_shared_from_this<WorkerLink> {
 public:
  // Starts the process. Throws IoFailed.
  WorkerLink(boost::asio::io_context& io, const std::vector<std::string>& arguments);

  // Returns at once. A failure shows as the end of receive().
  void send(Message message);
  // Empty once the process has gone. A message cancels the deadline.
  boost::asio::awaitable<std::optional<Message>> receive();

  // Kills the process unless a message arrives in time.
  void expectMessageWithin(Seconds time);
  bool missedDeadline() const { return missedDeadline_; }

  // Says how the process ended.
  std::string reap() { return process_->reap(); }

 private:
  boost::asio::local::stream_protocol::socket socket_;
  boost::asio::steady_timer deadline_;
  std::optional<WorkerProcess> process_;
  bool missedDeadline_ = false;
};

}  // namespace offstage
