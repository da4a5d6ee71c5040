#include "server/http/clients/client_socket.hpp"

#include <poll.h>
#include <sys/socket.h>

#include <algorithm>

namespace offstage::server {

void ClientSocket::watch(Seconds shortestTimeout) {
  if (!socket_.is_open() || Clock::now() >= deadline_) return close();
  timer_.expires_at(std::min(deadline_, after(Clock::now(), shortestTimeout)));
  timer_.async_wait(
      [self = shared_from_this(), shortestTimeout](const boost::system::error_code& /*cancelled*/) {
        self->watch(shortestTimeout);
      });
}

void ClientSocket::enter(Phase phase, Seconds timeout) {
  phase_ = phase;
  onScheduleUntil_ = Clock::now();
  deadline_ = after(onScheduleUntil_, timeout);
}

void ClientSocket::waitForWorker() {
  phase_ = Phase::Waiting;
  deadline_ = Clock::time_point::max();
}

void ClientSocket::countTransferred(size_t count) {
  constexpr double kExpectedBytesPerSecond = 64 << 10;
  // Never ahead of now, or else a fast start would hide a long stall.
  onScheduleUntil_ =
      std::min(Clock::now(), after(onScheduleUntil_, Seconds(count / kExpectedBytesPerSecond)));
}

void ClientSocket::close() {
  boost::system::error_code ignored;
  socket_.close(ignored);
  timer_.cancel();
}

void ClientSocket::closeIfIdle() {
  boost::system::error_code ignored;
  if (phase_ == Phase::Idle && socket_.available(ignored) == 0) close();
}

void ClientSocket::refuseUpload() {
  uploadRefused_ = true;
  boost::system::error_code ignored;
  socket_.cancel(ignored);
}

bool ClientSocket::hasLeft() {
  int events = pendingEvents();
  // A client that has only finished sending looks like one that has gone, until it is sent a byte:
  // the one that has gone answers with a reset.
  if (events == POLLRDHUP && bytesSentEarly_ == 0) {
    if (::send(socket_.native_handle(), "H", 1, MSG_DONTWAIT) == 1) bytesSentEarly_ = 1;
    events = pendingEvents();
  }
  return !socket_.is_open() || (events & (POLLHUP | POLLERR)) != 0;
}

int ClientSocket::pendingEvents() {
  pollfd watched{.fd = socket_.native_handle(), .events = POLLRDHUP};
  ::poll(&watched, 1, 0);
  return watched.revents;
}

}  // namespace offstage::server
