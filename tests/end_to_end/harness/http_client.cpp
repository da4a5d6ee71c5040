#include "tests/end_to_end/harness/http_client.hpp"

#include <fmt/core.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <array>
#include <cerrno>
#include <stdexcept>
#include <system_error>

namespace offstage {
namespace {

ssize_t checked(ssize_t result, const char* call) {
  if (result < 0) throw std::system_error(errno, std::generic_category(), call);
  return result;
}

}  // namespace

std::string requestText(std::string_view method, std::string_view target, std::string_view body,
                        std::string_view headers) {
  return fmt::format("{} {} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {}\r\n{}\r\n{}", method,
                     target, body.size(), headers, body);
}

HttpClient::HttpClient(int port) : socket_(::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
  const timeval patience{.tv_sec = 300};
  for (const int option : {SO_RCVTIMEO, SO_SNDTIMEO}) {
    ::setsockopt(socket_.get(), SOL_SOCKET, option, &patience, sizeof(patience));
  }
  const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}};
  checked(::connect(socket_.get(), reinterpret_cast<const sockaddr*>(&address), sizeof(address)),
          "connect");
}

void HttpClient::send(std::string_view bytes) {
  while (!bytes.empty()) {
    bytes.remove_prefix(
        checked(::send(socket_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL), "send"));
  }
}

void HttpClient::finishSending() { checked(::shutdown(socket_.get(), SHUT_WR), "shutdown"); }

Response HttpClient::receiveHeader() {
  Response response;
  response.status = std::stoi(takeLine().substr(std::string_view("HTTP/1.1 ").size()));
  for (std::string line = takeLine(); !line.empty(); line = takeLine()) {
    const size_t colon = line.find(": ");
    response.headers[line.substr(0, colon)] = line.substr(colon + 2);
  }
  return response;
}

Response HttpClient::receive() {
  Response response = receiveHeader();
  if (response.status == 204 || response.status == 304) return response;
  response.body = take(std::stoul(response.headers.at("Content-Length")));
  return response;
}

Response HttpClient::exchange(std::string_view request) {
  send(request);
  return receive();
}

bool HttpClient::serverCloses() { return received_.empty() && !readMore(); }

bool HttpClient::readMore() {
  std::array<char, 64 << 10> chunk;
  const ssize_t count = checked(::recv(socket_.get(), chunk.data(), chunk.size(), 0), "recv");
  received_.append(chunk.data(), count);
  return count > 0;
}

std::string HttpClient::take(size_t size) {
  while (received_.size() < size) {
    if (!readMore()) throw std::runtime_error("the connection ended inside a body");
  }
  std::string taken = received_.substr(0, size);
  received_.erase(0, size);
  return taken;
}

std::string HttpClient::takeLine() {
  while (received_.find("\r\n") == std::string::npos) {
    if (!readMore()) throw std::runtime_error("the connection ended before a whole header");
  }
  std::string line = take(received_.find("\r\n"));
  take(2);
  return line;
}

}  // namespace offstage
