#include "server/http/client_socket.hpp"

#include <algorithm>

namespace offstage {

void ClientSocket::watch(Seconds shortestTimeout) {
  if (!socket_.is_open() || Clock::now() >= deadline_) return close();
  timer_.expires_at(std::min(deadline_, fromNow(shortestTimeout)));
  timer_.async_wait(
      [self = shared_from_this(), shortestTimeout](const boost::system::error_code& /*cancelled*/) {
        self->watch(shortestTimeout);
      });
}

void ClientSocket::close() {
  boost::system::error_code ignored;
  socket_.close(ignored);
  timer_.cancel();
}

void ClientSocket::closeIfIdle() {
  boost::system::error_code ignored;
  if (idle_ && socket_.available(ignored) == 0) close();
}

}  // namespace offstage
