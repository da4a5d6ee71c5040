#include "server/http/connection.hpp"

#include <array>
#include <boost/asio/post.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/beast/core/buffers_suffix.hpp>
#include <ctime>
#include <optional>
#include <variant>

#include "server/http/messages/response_head.hpp"
#include "server/http/messages/urls.hpp"
#include "server/http/request_reader.hpp"
#include "server/http/router.hpp"

namespace offstage::server {

namespace {

namespace asio = boost::asio;

// Why a request gets no response. Each value is the status that the log and the metrics show.
enum class Unanswered { ClientStalled = 408, ServerHungUp = 444, ClientLeft = 499 };

using RequestOutcome = std::variant<Reply, Unanswered>;

// Absent if the client has left.
template <typename Pool>
asio::awaitable<std::optional<Reply>> runInPool(Pool& pool, const std::shared_ptr<Job>& job,
                                                ClientSocket& client) {
  return asio::async_initiate<const asio::use_awaitable_t<>&, void(std::optional<Reply>)>(
      [&pool, &job, &client](auto resume) {
        // Shared, because a std::function must be copyable.
        auto shared = std::make_shared<decltype(resume)>(std::move(resume));
        const auto done = [shared,
                           executor = client.stream().get_executor()](std::optional<Reply> reply) {
          asio::post(executor,
                     [shared, reply = std::move(reply)]() mutable { (*shared)(std::move(reply)); });
        };
        pool.submit(job, {done, [&client] { return client.hasLeft(); }});
      },
      asio::use_awaitable);
}

class Connection {
 public:
  Connection(ClientSocket& client, Service& service, bool connectedWhileDraining)
      : client_(client),
        service_(service),
        settings_(service.settings),
        reader_(client, service.clients, service.settings),
        connectedWhileDraining_(connectedWhileDraining) {}

  asio::awaitable<void> run() {
    for (bool more = true; more;) {
      const bool asked = co_await reader_.awaitRequest();
      if (!asked) co_return;
      record_ = {};
      RequestOutcome outcome;
      try {
        outcome = co_await answer();
      } catch (const Error& error) {
        outcome = problemReply(error);
      } catch (const boost::system::system_error&) {
        outcome = client_.stream().is_open() ? Unanswered::ClientLeft : Unanswered::ClientStalled;
      }
      service_.clients.setHeldBytes(client_, 0);
      Reply* reply = std::get_if<Reply>(&outcome);
      if (!reply) co_return log(static_cast<int>(std::get<Unanswered>(outcome)), {});
      log(reply->status, reply->body);
      reply->headers.emplace_back("X-Request-Id", std::move(record_.id));
      more = reader_.canReadAnother() && !service_.draining;
      co_await respond(std::move(*reply), more);
      // The server may have begun to stop while the response was on its way.
      more = more && !service_.draining;
    }
    if (!reader_.isComplete()) co_await reader_.discardRest(service_.draining);
  }

 private:
  asio::awaitable<RequestOutcome> answer() {
    co_await reader_.readHeader();
    RequestTarget target = parseRequestTarget(reader_.target());
    std::optional<RouteMatch> match = findRoute(reader_.method(), target.path);
    record_.path = target.path;
    record_.route = match ? &match->route : nullptr;
    // Without the token, a client does not even learn which routes exist.
    checkAccess(match ? match->route.access : Access::Token);
    if (!match) co_return noRouteReply(reader_.method(), target.path);

    const Route& route = match->route;
    // A proxy would pass a 503 on to its client, but tries another replica after a hang-up.
    if (route.isAJob() && connectedWhileDraining_) co_return Unanswered::ServerHungUp;
    std::string cacheControl;
    if (route.access == Access::Signed) {
      cacheControl = checkSignedUrl(target, settings_.urls, std::time(nullptr));
    }

    std::optional<Reply> reply;
    if (route.isAJob()) {
      Job job = jobFor(std::move(*match), std::move(target.query));
      // A GET may come without the token, and its body would take room from real uploads.
      if (!reader_.isComplete() && route.method != "GET") job.body = co_await reader_.readBody();
      service_.clients.setHeldBytes(client_, 0);  // From here on, the queue counts the body.
      client_.waitForWorker();
      reply = co_await runJobOf(route, std::make_shared<Job>(std::move(job)));
    } else if (const auto* page = std::get_if<Route::PageHandler>(&route.handler)) {
      reply = (*page)(match->name);
    } else {
      reply = std::get<Route::FrontHandler>(route.handler)(service_);
    }
    if (!reply) co_return Unanswered::ClientLeft;
    const bool saysHowToCache =
        std::ranges::count(reply->headers, "Cache-Control", &NamedValues::value_type::first) > 0;
    if (!cacheControl.empty() && reply->status < 400 && !saysHowToCache) {
      reply->headers.emplace_back("Cache-Control", cacheControl);
    }
    co_return std::move(*reply);
  }

  asio::awaitable<std::optional<Reply>> runJobOf(const Route& route, std::shared_ptr<Job> job) {
    if (route.workerHandler() != nullptr) {
      std::optional<Reply> reply = co_await runInPool(service_.pool, job, client_);
      if (!route.usesStore() || !reply || reply->status >= 500) co_return reply;
      if (reply->status >= 400) job->refusal = std::move(reply);
    }
    co_return co_await runInPool(service_.store, job, client_);
  }

  // From the header alone, so that the body of a refused request is never read.
  void checkAccess(Access access) const {
    service_.guard.checkSite(reader_.header("Host"), reader_.header("Origin"));
    const bool needsSignature = access == Access::Signed && !settings_.urls.signingKeys.empty();
    if (needsSignature || access == Access::Open) return;
    service_.guard.checkToken(reader_.header("Authorization"));
  }

  Job jobFor(RouteMatch match, NamedValues query) const {
    return {.route = match.index,
            .name = std::move(match.name),
            .query = std::move(query),
            .contentType = std::string(reader_.header("Content-Type")),
            .conditions = {.ifMatch = reader_.joinedHeader("If-Match"),
                           .ifNoneMatch = reader_.joinedHeader("If-None-Match"),
                           .ifUnmodifiedSince = reader_.joinedHeader("If-Unmodified-Since")},
            .accept = reader_.joinedHeader("Accept").value_or("")};
  }

  void log(int status, std::string_view responseBody) {
    record_.id = service_.requests.idFor(reader_.header("X-Request-Id"));
    record_.method = reader_.method();
    service_.requests.add(record_, status, responseBody);
  }

  asio::awaitable<void> respond(Reply reply, bool keepAlive) {
    const std::string head = responseHead(reply, keepAlive);
    if (reader_.method() == "HEAD") reply.body = std::string();
    const std::array<asio::const_buffer, 2> whole{asio::buffer(head), asio::buffer(reply.body)};
    boost::beast::buffers_suffix rest(whole);
    rest.consume(client_.takeBytesSentEarly());
    client_.enter(ClientSocket::Phase::Downloading, settings_.writeTimeout);
    while (asio::buffer_size(rest) > 0) {
      service_.clients.setHeldBytes(client_, reply.body.size());
      const size_t count = co_await client_.stream().async_write_some(rest, asio::use_awaitable);
      rest.consume(count);
      client_.countTransferred(count);
    }
    service_.clients.setHeldBytes(client_, 0);
  }

  ClientSocket& client_;
  Service& service_;
  const ServerSettings& settings_;
  RequestReader reader_;
  RequestRecord record_;
  bool connectedWhileDraining_;
};

}  // namespace

asio::awaitable<void> serveConnection(ClientSocket& client, Service& service,
                                      bool connectedWhileDraining) {
  Connection connection(client, service, connectedWhileDraining);
  co_await connection.run();
}

}  // namespace offstage::server
