#pragma once

#include <atomic>
#include <boost/asio/io_context.hpp>
#include <boost/asio/post.hpp>
#include <functional>
#include <utility>

namespace offstage::server {

// Lets other threads have `action` run in `io`, once for any number of wakes that come together.
class LoopWaker {
 public:
  LoopWaker(boost::asio::io_context& io, std::function<void()> action)
      : io_(io), action_(std::move(action)) {}

  void wake() {
    if (posted_.exchange(true)) return;
    boost::asio::post(io_, [this] {
      posted_ = false;
      action_();
    });
  }

 private:
  boost::asio::io_context& io_;
  std::function<void()> action_;
  std::atomic<bool> posted_ = false;
};

}  // namespace offstage::server
