#include "server/http/request_reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <optional>
#include <utility>

#include "protocol/base/assert.hpp"
#include "protocol/base/error.hpp"

namespace offstage::server {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;

}  // namespace

struct RequestReader::Input {
  beast::flat_buffer buffer;                                      // Received, and not yet parsed.
  std::optional<http::request_parser<http::string_body>> parser;  // A new one for each request.
};

RequestReader::RequestReader(ClientSocket& client, ClientLimiter& clients,
                             const ServerSettings& settings)
    : client_(client),
      socket_(client.stream()),
      clients_(clients),
      settings_(settings),
      input_(std::make_unique<Input>()) {}

RequestReader::~RequestReader() = default;

std::string_view RequestReader::method() const { return input_->parser->get().method_string(); }

std::string_view RequestReader::target() const { return input_->parser->get().target(); }

std::string_view RequestReader::header(std::string_view name) const {
  return input_->parser->get()[name];
}

std::optional<std::string> RequestReader::joinedHeader(std::string_view name) const {
  std::optional<std::string> joined;
  const auto [first, end] = input_->parser->get().equal_range(name);
  for (auto line = first; line != end; ++line) {
    joined = (joined ? *joined + ", " : "").append(line->value());
  }
  return joined;
}

bool RequestReader::canReadAnother() const { return complete_ && input_->parser->keep_alive(); }

asio::awaitable<bool> RequestReader::awaitRequest() {
  input_->parser.emplace();
  input_->parser->header_limit(settings_.maxHeaders);
  input_->parser->body_limit(UINT64_MAX);
  complete_ = false;

  boost::system::error_code failure;
  if (input_->buffer.size() == 0) {
    client_.enter(ClientSocket::Phase::Idle, settings_.idleTimeout);
    const size_t count =
        co_await socket_.async_read_some(input_->buffer.prepare(kHeaderReadBytes),
                                         asio::redirect_error(asio::use_awaitable, failure));
    input_->buffer.commit(count);
  }
  client_.enter(ClientSocket::Phase::Uploading, settings_.readTimeout);
  co_return !failure;
}

asio::awaitable<void> RequestReader::readHeader() {
  // Beast limits only what it is given at once, so the total is counted here.
  for (size_t parsed = 0;;) {
    parsed += parseBuffered();
    if (std::cmp_greater(parsed, settings_.maxHeaders)) refuseHeader();
    if (input_->parser->is_header_done()) break;
    co_await readMore();
  }
  const std::string coding = joinedHeader("Transfer-Encoding").value_or("");
  if (!coding.empty() && !beast::iequals(coding, "chunked")) {
    throw Error(ErrorCode::BadRequest,
                fmt::format("Transfer-Encoding is {}; allowed: chunked", quote(coding)));
  }
  complete_ = input_->parser->is_done();
}

asio::awaitable<std::string> RequestReader::readBody() {
  const auto& request = input_->parser->get();
  const uint64_t length = input_->parser->content_length().value_or(0);
  if (std::cmp_greater(length, settings_.limits.maxBody)) refuseBody(std::to_string(length));
  checkBodyIsWholeAndPlain();
  if (request.version() >= 11 && beast::iequals(request[http::field::expect], "100-continue")) {
    constexpr std::string_view kContinue = "HTTP/1.1 100 Continue\r\n\r\n";
    co_await asio::async_write(socket_, asio::buffer(kContinue), asio::use_awaitable);
  }
  std::string body;
  if (input_->parser->chunked()) {
    body = co_await readChunkedBody();
  } else {
    body = co_await readBodyOfLength(length);
  }
  complete_ = true;
  co_return body;
}

// Without this check, a part of a file or its compressed bytes would be stored as the file.
void RequestReader::checkBodyIsWholeAndPlain() const {
  const auto [first, end] = input_->parser->get().equal_range(http::field::content_encoding);
  for (auto line = first; line != end; ++line) {
    const std::string_view coding = line->value();
    if (coding.empty() || beast::iequals(coding, "identity")) continue;
    throw Error(ErrorCode::BadRequest,
                fmt::format("Content-Encoding is {}; send the body uncompressed", quote(coding)));
  }
  if (method() != "PUT") return;
  constexpr std::string_view kRangesType = "multipart/byteranges";
  const bool hasRanges =
      beast::iequals(header("Content-Type").substr(0, kRangesType.size()), kRangesType);
  if (!hasRanges && !joinedHeader("Content-Range")) return;
  throw Error(ErrorCode::BadRequest,
              fmt::format("a PUT cannot be resumed or sent in parts, and this one has {}; send the "
                          "whole file",
                          hasRanges ? "the type multipart/byteranges" : "a Content-Range"));
}

asio::awaitable<void> RequestReader::discardRest(const bool& serverIsStopping) {
  socket_.shutdown(asio::socket_base::shutdown_send);
  client_.enter(ClientSocket::Phase::Idle, settings_.readTimeout);
  input_->parser.reset();
  while (!serverIsStopping) {
    input_->buffer.clear();
    co_await readMore();
  }
}

asio::awaitable<void> RequestReader::readMore() {
  const size_t count = co_await socket_.async_read_some(input_->buffer.prepare(kHeaderReadBytes),
                                                        asio::use_awaitable);
  input_->buffer.commit(count);
}

// `held` is the memory that the body has taken so far.
asio::awaitable<size_t> RequestReader::readSomeBody(asio::mutable_buffer place, size_t held) {
  if (!client_.uploadRefused()) clients_.setHeldBytes(client_, held);
  boost::system::error_code failure;
  size_t count = 0;
  if (!client_.uploadRefused()) {
    count =
        co_await socket_.async_read_some(place, asio::redirect_error(asio::use_awaitable, failure));
  }
  if (client_.uploadRefused()) {
    throw Error(ErrorCode::QueueFull,
                fmt::format("bodies in transfer pass the limit of {} bytes "
                            "(--max-transfer-bytes), and this one was slow or large",
                            settings_.clients.maxTransferBytes));
  }
  if (failure) throw boost::system::system_error(failure);
  client_.countTransferred(count);
  co_return count;
}

// Straight from the socket into place. Memory is touched only as the bytes arrive.
asio::awaitable<std::string> RequestReader::readBodyOfLength(size_t length) {
  std::string body;
  body.reserve(length);
  body.append(static_cast<const char*>(input_->buffer.data().data()),
              std::min(length, input_->buffer.size()));
  input_->buffer.consume(body.size());
  for (size_t filled = body.size(); filled < length;) {
    body.resize(std::min(length, std::max(2 * filled, kFirstBodyBytes)));
    // A read into no room would return nothing, for ever.
    OFFSTAGE_ASSERT(filled < body.size());
    filled += co_await readSomeBody(asio::buffer(body) + filled, body.size());
  }
  co_return body;
}

asio::awaitable<std::string> RequestReader::readChunkedBody() {
  input_->parser->body_limit(settings_.limits.maxBody);
  input_->parser->eager(true);
  for (;;) {
    parseBuffered();
    if (input_->parser->is_done()) co_return std::move(input_->parser->get().body());
    // What the parser leaves is an unfinished chunk header or trailer.
    if (std::cmp_greater(input_->buffer.size(), settings_.maxHeaders)) refuseHeader();
    const size_t count = co_await readSomeBody(input_->buffer.prepare(kHeaderReadBytes),
                                               input_->parser->get().body().size());
    input_->buffer.commit(count);
  }
}

// Gives the parser what has arrived, and returns how much of it was used.
size_t RequestReader::parseBuffered() {
  if (input_->buffer.size() == 0) return 0;
  boost::system::error_code failure;
  const size_t used = input_->parser->put(input_->buffer.data(), failure);
  input_->buffer.consume(used);
  if (!failure || failure == http::error::need_more) return used;
  if (failure == http::error::header_limit) refuseHeader();
  if (failure == http::error::body_limit) refuseBody("more");
  throw Error(ErrorCode::BadRequest, "the request is not valid HTTP/1.1: " + failure.message());
}

void RequestReader::refuseHeader() const {
  const bool inUrl = target().empty();
  throw Error(inUrl ? ErrorCode::UriTooLong : ErrorCode::HeadersTooLarge,
              fmt::format("{} the limit of {} bytes (--max-headers)",
                          inUrl ? "the URL passes" : "the URL and the headers together pass",
                          settings_.maxHeaders));
}

void RequestReader::refuseBody(std::string_view received) const {
  Error error = limitError(
      Limit::Body, fmt::format("the limit on a body is {} bytes (<limit>), and this one has {}",
                               settings_.limits.maxBody, received));
  error.code = ErrorCode::BodyTooLarge;
  throw error;
}

}  // namespace offstage::server
