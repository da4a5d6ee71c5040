#include "server/http/connection.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <boost/asio/post.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/core/buffers_suffix.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/string_body.hpp>
#include <ctime>
#include <optional>

#include "server/http/response_head.hpp"
#include "server/http/urls.hpp"

namespace offstage::server {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;

// Of requests that get no response. Only the log and the metrics see them.
constexpr int kClientStalledStatus = 408;
constexpr int kHungUpStatus = 444;
constexpr std::array kUnanswered{kClientStalledStatus, kHungUpStatus, kClientLeftStatus};

asio::awaitable<Reply> runInPool(WorkerPool& pool, Job& job, ClientSocket& client) {
  return asio::async_initiate<const asio::use_awaitable_t<>&, void(Reply)>(
      [&pool, &job, &client](auto resume) {
        // Shared, because a std::function must be copyable.
        auto shared = std::make_shared<decltype(resume)>(std::move(resume));
        const auto done = [shared, executor = client.stream().get_executor()](Reply reply) {
          asio::post(executor,
                     [shared, reply = std::move(reply)]() mutable { (*shared)(std::move(reply)); });
        };
        pool.submit(std::move(job), {done, [&client] { return client.hasLeft(); }});
      },
      asio::use_awaitable);
}

class Connection {
 public:
  Connection(ClientSocket& client, Service& service, bool late)
      : client_(client),
        socket_(client.stream()),
        service_(service),
        settings_(service.settings),
        late_(late) {}

  asio::awaitable<void> run() {
    for (bool more = true; more;) {
      const bool asked = co_await awaitRequest();
      if (!asked) co_return;
      Reply reply;
      try {
        reply = co_await answer();
      } catch (const Error& error) {
        reply = problemReply(error);
      } catch (const boost::system::system_error&) {
        reply.status = socket_.is_open() ? kClientLeftStatus : kClientStalledStatus;
      }
      service_.clients.hold(client_, 0);
      record(reply);
      if (std::ranges::count(kUnanswered, reply.status) > 0) co_return;
      more = requestRead_ && parser_->keep_alive() && !service_.draining;
      co_await respond(std::move(reply), more);
      // The server may have begun to stop while the response was on its way.
      more = more && !service_.draining;
    }
    if (!requestRead_) co_await discardRest();
  }

 private:
  using Phase = ClientSocket::Phase;

  static constexpr size_t kHeaderReadBytes = 16 << 10;
  static constexpr size_t kFirstBodyBytes = 32 << 10;

  // False if the client left or the connection was closed as idle.
  asio::awaitable<bool> awaitRequest() {
    parser_.emplace();
    parser_->header_limit(settings_.maxHeaders);
    parser_->body_limit(UINT64_MAX);
    requestRead_ = false;

    boost::system::error_code failure;
    if (buffer_.size() == 0) {
      client_.enter(Phase::Idle, settings_.idleTimeout);
      const size_t count = co_await socket_.async_read_some(
          buffer_.prepare(kHeaderReadBytes), asio::redirect_error(asio::use_awaitable, failure));
      buffer_.commit(count);
    }
    client_.enter(Phase::Sending, settings_.readTimeout);
    record_ = {};
    co_return !failure;
  }

  asio::awaitable<Reply> answer() {
    co_await readHeader();
    const auto& request = parser_->get();
    requestRead_ = parser_->is_done();
    RequestTarget target = parseRequestTarget(request.target());
    std::optional<RouteMatch> match = findRoute(request.method_string(), target.path);
    record_.path = target.path;
    record_.route = match ? &match->route : nullptr;
    admit(record_.route);
    if (!match) co_return noRouteReply(request.method_string(), target.path);
    const auto& action = match->route.action;
    if (const auto* here = std::get_if<Route::Answer>(&action)) co_return (*here)(service_);
    // A proxy would pass a 503 on to its client, but tries another replica after this.
    if (late_) co_return Reply{kHungUpStatus};
    std::string cacheControl;
    if (match->route.rendersUrl())
      cacheControl = admitUrl(target, settings_.urls, std::time(nullptr));

    Job job;
    job.name = std::move(match->name);
    job.query = std::move(target.query);
    job.contentType = request[http::field::content_type];
    job.ifNoneMatch = request[http::field::if_none_match];
    // A GET may come without the token, and its body would take room from real uploads.
    if (!requestRead_ && match->route.method != "GET") {
      job.body = co_await readBody();
      requestRead_ = true;
    }

    job.kind = std::get<JobKind>(action);
    service_.clients.hold(client_, 0);  // From here on, the queue counts the body.
    client_.waitForWorker();
    Reply reply = co_await runInPool(service_.pool, job, client_);
    if (!cacheControl.empty() && reply.status < 400) {
      reply.headers.emplace_back("Cache-Control", cacheControl);
    }
    co_return reply;
  }

  // Before the body is read. Without the token, a client does not even learn which routes exist.
  void admit(const Route* route) const {
    const auto& request = parser_->get();
    service_.guard.checkSite(request[http::field::host], request[http::field::origin]);
    const bool needsSignature = route && route->rendersUrl() && !settings_.urls.signingKeys.empty();
    if (needsSignature || (route && route->isOpen())) return;
    service_.guard.checkToken(request[http::field::authorization]);
  }

  void record(Reply& reply) {
    const auto& request = parser_->get();
    record_.id = service_.requestIds.take(request["X-Request-Id"]);
    record_.method = request.method_string();
    record_.finish(reply, service_);
    reply.headers.emplace_back("X-Request-Id", std::move(record_.id));
  }

  asio::awaitable<void> readMore() {
    const size_t count =
        co_await socket_.async_read_some(buffer_.prepare(kHeaderReadBytes), asio::use_awaitable);
    buffer_.commit(count);
  }

  // `held` is the memory that the body has taken so far.
  asio::awaitable<size_t> readSomeBody(asio::mutable_buffer place, size_t held) {
    if (!client_.uploadRefused()) service_.clients.hold(client_, held);
    boost::system::error_code failure;
    size_t count = 0;
    if (!client_.uploadRefused()) {
      count = co_await socket_.async_read_some(place,
                                               asio::redirect_error(asio::use_awaitable, failure));
    }
    if (client_.uploadRefused()) {
      throw Error(ErrorCode::QueueFull,
                  fmt::format("bodies in transfer pass the limit of {} bytes "
                              "(--max-transfer-bytes), and this one was slow or large",
                              settings_.clients.maxTransferBytes));
    }
    if (failure) throw boost::system::system_error(failure);
    client_.creditBytes(count);
    co_return count;
  }

  // Gives the parser what has arrived, and returns how much of it was used.
  size_t parseBuffered() {
    if (buffer_.size() == 0) return 0;
    boost::system::error_code failure;
    const size_t used = parser_->put(buffer_.data(), failure);
    buffer_.consume(used);
    if (!failure || failure == http::error::need_more) return used;
    if (failure == http::error::header_limit) refuseHeader();
    if (failure == http::error::body_limit) refuseBody("more");
    throw Error(ErrorCode::BadRequest, "the request is not valid HTTP/1.1: " + failure.message());
  }

  asio::awaitable<void> readHeader() {
    // Beast limits only what it is given at once, so the total is counted here.
    for (size_t parsed = 0;;) {
      parsed += parseBuffered();
      if (std::cmp_greater(parsed, settings_.maxHeaders)) refuseHeader();
      if (parser_->is_header_done()) break;
      co_await readMore();
    }
    const auto coding = parser_->get()[http::field::transfer_encoding];
    if (!coding.empty() && !beast::iequals(coding, "chunked")) {
      throw Error(ErrorCode::BadRequest,
                  fmt::format("Transfer-Encoding is {}; allowed: chunked", quote(coding)));
    }
  }

  asio::awaitable<std::string> readBody() {
    const auto& request = parser_->get();
    const uint64_t length = parser_->content_length().value_or(0);
    if (std::cmp_greater(length, settings_.limits.maxBody)) refuseBody(std::to_string(length));
    const auto coding = request[http::field::content_encoding];
    if (!coding.empty() && !beast::iequals(coding, "identity")) {
      throw Error(ErrorCode::BadRequest,
                  fmt::format("Content-Encoding is {}; send the body uncompressed", quote(coding)));
    }
    if (request.version() >= 11 && beast::iequals(request[http::field::expect], "100-continue")) {
      constexpr std::string_view kContinue = "HTTP/1.1 100 Continue\r\n\r\n";
      co_await asio::async_write(socket_, asio::buffer(kContinue), asio::use_awaitable);
    }
    if (parser_->chunked()) co_return co_await readChunkedBody();
    co_return co_await readBodyOfLength(length);
  }

  // Straight from the socket into place. Memory is touched only as the bytes arrive.
  asio::awaitable<std::string> readBodyOfLength(size_t length) {
    std::string body;
    body.reserve(length);
    body.append(static_cast<const char*>(buffer_.data().data()), std::min(length, buffer_.size()));
    buffer_.consume(body.size());
    for (size_t filled = body.size(); filled < length;) {
      body.resize(std::min(length, std::max(2 * filled, kFirstBodyBytes)));
      filled += co_await readSomeBody(asio::buffer(body) + filled, body.size());
    }
    co_return body;
  }

  asio::awaitable<std::string> readChunkedBody() {
    parser_->body_limit(settings_.limits.maxBody);
    parser_->eager(true);
    for (;;) {
      parseBuffered();
      if (parser_->is_done()) co_return std::move(parser_->get().body());
      // What the parser leaves is an unfinished chunk header or trailer.
      if (std::cmp_greater(buffer_.size(), settings_.maxHeaders)) refuseHeader();
      const size_t count =
          co_await readSomeBody(buffer_.prepare(kHeaderReadBytes), parser_->get().body().size());
      buffer_.commit(count);
    }
  }

  [[noreturn]] void refuseHeader() const {
    const bool inUrl = parser_->get().target().empty();
    throw Error(inUrl ? ErrorCode::UriTooLong : ErrorCode::HeadersTooLarge,
                fmt::format("{} the limit of {} bytes (--max-headers)",
                            inUrl ? "the URL passes" : "the URL and the headers together pass",
                            settings_.maxHeaders));
  }

  [[noreturn]] void refuseBody(std::string_view received) const {
    throw Error(ErrorCode::BodyTooLarge,
                fmt::format("the limit on a body is {} bytes (--max-body), and this one has {}",
                            settings_.limits.maxBody, received));
  }

  asio::awaitable<void> respond(Reply reply, bool keepAlive) {
    const std::string head = responseHead(reply, keepAlive);
    if (parser_->get().method() == http::verb::head) reply.body = std::string();
    const std::array<asio::const_buffer, 2> whole{asio::buffer(head), asio::buffer(reply.body)};
    beast::buffers_suffix rest(whole);
    rest.consume(client_.takeBytesSentEarly());
    client_.enter(Phase::Receiving, settings_.writeTimeout);
    while (asio::buffer_size(rest) > 0) {
      service_.clients.hold(client_, reply.body.size());
      const size_t count = co_await socket_.async_write_some(rest, asio::use_awaitable);
      rest.consume(count);
      client_.creditBytes(count);
    }
    service_.clients.hold(client_, 0);
  }

  // Closing a socket with unread bytes resets it, and a client that is still sending would see
  // that and not our response. So its bytes are read and dropped until it hangs up.
  asio::awaitable<void> discardRest() {
    socket_.shutdown(asio::socket_base::shutdown_send);
    client_.enter(Phase::Idle, settings_.readTimeout);
    parser_.reset();
    while (!service_.draining) {
      buffer_.clear();
      co_await readMore();
    }
  }

  ClientSocket& client_;
  asio::ip::tcp::socket& socket_;
  Service& service_;
  const ServerSettings& settings_;
  bool late_;
  beast::flat_buffer buffer_;
  std::optional<http::request_parser<http::string_body>> parser_;
  RequestRecord record_;
  bool requestRead_ = false;  // Until then, the next request's start is unknown.
};

}  // namespace

asio::awaitable<void> converse(ClientSocket& client, Service& service, bool late) {
  Connection connection(client, service, late);
  co_await connection.run();
}

}  // namespace offstage::server
