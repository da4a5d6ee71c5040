#pragma once

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <chrono>
#include <memory>
#include <utility>

#include "server/workers/pool/pool_settings.hpp"

namespace offstage::server {

// A client's socket that closes itself at a deadline. Moving the deadline costs no system call:
// a timer looks at it every so often instead.
class ClientSocket : public std::enable_shared_from_this<ClientSocket> {
 public:
  enum class Phase {
    Idle,  // Between requests, so that closing loses nothing.
    Uploading,
    Waiting,  // For a worker, an origin or the store.
    Downloading,
  };

  explicit ClientSocket(boost::asio::ip::tcp::socket socket)
      : socket_(std::move(socket)), timer_(socket_.get_executor()) {}

  boost::asio::ip::tcp::socket& stream() { return socket_; }

  // Starts the timer. No later timeout may be shorter than `shortestTimeout`.
  void watch(Seconds shortestTimeout);
  void enter(Phase phase, Seconds timeout);
  void waitForWorker();
  Phase phase() const { return phase_; }

  // How far the client is, in this phase, behind one that transfers at a modest steady rate.
  Seconds lag() const { return Clock::now() - onScheduleUntil_; }
  void countTransferred(size_t count);

  void close();
  void closeIfIdle();

  // Ends the read of a body, which then finds uploadRefused().
  void refuseUpload();
  bool uploadRefused() const { return uploadRefused_; }

  // For a client that waits. May send the first byte of the response, which is always H.
  bool hasLeft();
  size_t takeBytesSentEarly() { return std::exchange(bytesSentEarly_, 0); }

 private:
  using Clock = std::chrono::steady_clock;

  static Clock::time_point after(Clock::time_point start, Seconds time) {
    return start + std::chrono::duration_cast<Clock::duration>(time);
  }

  int pendingEvents();

  boost::asio::ip::tcp::socket socket_;
  boost::asio::steady_timer timer_;
  Clock::time_point deadline_ = Clock::time_point::max();
  Clock::time_point onScheduleUntil_ = Clock::now();
  Phase phase_ = Phase::Idle;
  size_t bytesSentEarly_ = 0;
  bool uploadRefused_ = false;
};

}  // namespace offstage::server
