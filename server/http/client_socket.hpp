#pragma once

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <chrono>
#include <memory>

#include "server/workers/worker_pool.hpp"

namespace offstage {

// A client's socket that closes itself at a deadline. Moving the deadline costs no system call:
// a timer looks at it every so often instead.
class ClientSocket : public std::enable_shared_from_this<ClientSocket> {
 public:
  explicit ClientSocket(boost::asio::ip::tcp::socket socket)
      : socket_(std::move(socket)), timer_(socket_.get_executor()) {}

  boost::asio::ip::tcp::socket& stream() { return socket_; }

  // Starts the timer. No later closeAfter() may be shorter than `shortestTimeout`.
  void watch(Seconds shortestTimeout);
  void closeAfter(Seconds timeout) { deadline_ = fromNow(timeout); }
  void keepOpen() { deadline_ = Clock::time_point::max(); }
  void close();

  // Whether the client is between requests, so that closing loses nothing.
  void setIdle(bool idle) { idle_ = idle; }
  void closeIfIdle();

 private:
  using Clock = std::chrono::steady_clock;

  static Clock::time_point fromNow(Seconds time) {
    return Clock::now() + std::chrono::duration_cast<Clock::duration>(time);
  }

  boost::asio::ip::tcp::socket socket_;
  boost::asio::steady_timer timer_;
  Clock::time_point deadline_ = Clock::time_point::max();
  bool idle_ = true;
};

}  // namespace offstage
