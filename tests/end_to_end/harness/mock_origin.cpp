#include "tests/end_to_end/harness/mock_origin.hpp"

#include <fmt/core.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <algorithm>
#include <cstring>
#include <stdexcept>

#include "tests/end_to_end/harness/process.hpp"

namespace offstage {

std::string responseText(int status, std::string_view body, std::string_view headers) {
  return fmt::format("HTTP/1.1 {} Mock\r\nConnection: close\r\nContent-Length: {}\r\n{}\r\n{}",
                     status, body.size(), headers, body);
}

MockOrigin::MockOrigin() : listener_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof(address);
  if (::bind(listener_.get(), generic, size) != 0 || ::listen(listener_.get(), SOMAXCONN) != 0 ||
      ::getsockname(listener_.get(), generic, &size) != 0) {
    throw std::runtime_error("the mock origin cannot listen");
  }
  port_ = ntohs(address.sin_port);
  thread_ = std::jthread([this] {
    for (;;) {
      FileDescriptor client(::accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC));
      if (!client.valid()) return;
      const FileDescriptor& kept = clients_.emplace_back(std::move(client));
      conversations_.emplace_back([this, &kept] { converse(kept); });
    }
  });
}

MockOrigin::~MockOrigin() {
  ::shutdown(listener_.get(), SHUT_RDWR);
  thread_.join();
  for (const FileDescriptor& client : clients_) ::shutdown(client.get(), SHUT_RDWR);
  release();
}

std::string MockOrigin::url(std::string_view target) const {
  return fmt::format("http://127.0.0.1:{}{}", port_, target);
}

void MockOrigin::answer(const std::string& target, std::string response) {
  const std::scoped_lock lock(mutex_);
  responses_[target] = [response = std::move(response)](const std::string& /*request*/) {
    return response;
  };
}

void MockOrigin::serveUnless(const std::string& target, const std::string& condition,
                             std::string_view body, std::string_view headers) {
  const std::scoped_lock lock(mutex_);
  responses_[target] = [line = "\r\n" + condition + "\r\n",
                        whole = responseText(200, body, headers),
                        unchanged = responseText(304, "", headers)](const std::string& request) {
    return ::strcasestr(request.c_str(), line.c_str()) == nullptr ? whole : unchanged;
  };
}

void MockOrigin::hold(const std::string& prefix) {
  const std::scoped_lock lock(mutex_);
  held_.insert(prefix);
}

void MockOrigin::release(const std::string& prefix) {
  const std::scoped_lock lock(mutex_);
  std::erase_if(held_, [&](const std::string& held) { return prefix.empty() || held == prefix; });
  released_.notify_all();
}

std::vector<int> MockOrigin::statuses() const {
  const std::scoped_lock lock(mutex_);
  return statuses_;
}

void MockOrigin::waitForRequests(size_t count) const {
  waitUntil(fmt::format("the origin has had {} requests", count),
            [&] { return targets().size() >= count; });
}

std::vector<std::string> MockOrigin::targets() const {
  const std::scoped_lock lock(mutex_);
  return targets_;
}

void MockOrigin::converse(const FileDescriptor& client) {
  std::string request;
  char letter = 0;
  while (!request.ends_with("\r\n\r\n") && ::recv(client.get(), &letter, 1, 0) == 1) {
    request += letter;
  }
  const size_t start = request.find(' ') + 1;
  const std::string target = request.substr(start, request.find(' ', start) - start);

  std::unique_lock lock(mutex_);
  targets_.push_back(target);
  const std::string response =
      responses_.contains(target) ? responses_[target](request) : responseText(404, "no such file");
  statuses_.push_back(response.starts_with("HTTP/1.1 ") ? std::stoi(response.substr(9, 3)) : 0);
  released_.wait(lock, [&] {
    return std::ranges::none_of(
        held_, [&](const std::string& prefix) { return target.starts_with(prefix); });
  });
  lock.unlock();
  if (response.empty()) ::recv(client.get(), &letter, 1, 0);
  ::send(client.get(), response.data(), response.size(), MSG_NOSIGNAL);
  ::shutdown(client.get(), SHUT_RDWR);
}

}  // namespace offstage
