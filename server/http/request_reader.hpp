#pragma once

#include <boost/asio/awaitable.hpp>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "server/http/clients/client_limiter.hpp"
#include "server/http/clients/client_socket.hpp"
#include "server/http/server.hpp"

namespace offstage::server {

// Reads a client's requests, one after another, within the limits on their size and time. Bad HTTP
// or a passed limit is an Error, and a broken socket is a boost::system::system_error.
class RequestReader {
 public:
  RequestReader(ClientSocket& client, ClientLimiter& clients, const ServerSettings& settings);
  ~RequestReader();

  // Waits for the first byte. False if the client left, or the connection was closed as idle.
  boost::asio::awaitable<bool> awaitRequest();
  boost::asio::awaitable<void> readHeader();
  boost::asio::awaitable<std::string> readBody();

  // Closing a socket with unread bytes resets it, and a client that is still sending would see
  // that and not our response. So this drops its bytes until it hangs up or the server stops.
  // Call nothing else after it.
  boost::asio::awaitable<void> discardRest(const bool& serverIsStopping);

  // Each is empty if the request has none, or has not been read that far.
  std::string_view method() const;
  std::string_view target() const;
  std::string_view header(std::string_view name) const;
  // All the lines of one name, with commas between them. Absent if there is none.
  std::optional<std::string> joinedHeader(std::string_view name) const;

  // Until the whole request is read, the start of the next is unknown.
  bool isComplete() const { return complete_; }
  bool canReadAnother() const;

 private:
  struct Input;

  static constexpr size_t kHeaderReadBytes = 16 << 10;
  static constexpr size_t kFirstBodyBytes = 32 << 10;

  boost::asio::awaitable<void> readMore();
  boost::asio::awaitable<size_t> readSomeBody(boost::asio::mutable_buffer place, size_t held);
  boost::asio::awaitable<std::string> readBodyOfLength(size_t length);
  boost::asio::awaitable<std::string> readChunkedBody();
  void checkBodyIsWholeAndPlain() const;
  size_t parseBuffered();
  [[noreturn]] void refuseHeader() const;
  [[noreturn]] void refuseBody(std::string_view received) const;

  ClientSocket& client_;
  boost::asio::ip::tcp::socket& socket_;
  ClientLimiter& clients_;
  const ServerSettings& settings_;
  std::unique_ptr<Input> input_;
  bool complete_ = false;
};

}  // namespace offstage::server
