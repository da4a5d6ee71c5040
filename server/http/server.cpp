#include "server/http/server.hpp"

#include <fmt/core.h>
#include <malloc.h>
#include <openssl/crypto.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <csignal>

#include "server/http/clients/client_socket.hpp"
#include "server/http/connection.hpp"
#include "server/http/messages/urls.hpp"
#include "server/http/service.hpp"

namespace offstage::server {
namespace {

namespace asio = boost::asio;
using Tcp = asio::ip::tcp;

Tcp::endpoint endpointOf(asio::io_context& io, const std::string& text) {
  const ListenAddress address = parseListenAddress(text);
  boost::system::error_code failure;
  const auto found = Tcp::resolver(io).resolve(
      address.host, address.port, Tcp::resolver::passive | Tcp::resolver::numeric_service, failure);
  if (failure) {
    throw Error(ErrorCode::BadRequest, fmt::format("--listen names the host {}: {}",
                                                   quote(address.host), failure.message()));
  }
  return found.begin()->endpoint();
}

Tcp::acceptor listenOn(asio::io_context& io, const Tcp::endpoint& endpoint, std::string_view text) {
  try {
    return {io, endpoint};
  } catch (const boost::system::system_error& error) {
    throw Error(ErrorCode::IoFailed, fmt::format("cannot listen on {}: {}; --listen picks another",
                                                 text, error.code().message()));
  }
}

std::string urlOf(const Tcp::endpoint& endpoint) {
  const std::string host = endpoint.address().to_string();
  return fmt::format("http://{}:{}", endpoint.address().is_v6() ? '[' + host + ']' : host,
                     endpoint.port());
}

// Takes all the descriptors that the system allows, and leaves clients fewer than that: the limiter
// can then make room before accept() fails.
ClientLimits withinDescriptors(const ServerSettings& settings) {
  rlimit files{};
  ::getrlimit(RLIMIT_NOFILE, &files);
  files.rlim_cur = files.rlim_max;
  ::setrlimit(RLIMIT_NOFILE, &files);
  const AssetSettings& assets = settings.assets;
  const int64_t origins = std::ssize(assets.fetch.origins) + std::ssize(assets.sources) +
                          (isRemoteStore(assets.store) ? 1 : 0);
  constexpr int64_t kDescriptorsOfACall = 4;
  const int64_t forThreads = std::min(
      kDescriptorsOfACall * (origins * assets.fetch.maxFetches + int64_t{2} * kStoreThreads),
      static_cast<int64_t>(files.rlim_max / 4));
  const int64_t ours = 32 + 2 * settings.pool.workers + forThreads;
  ClientLimits limits = settings.clients;
  limits.maxConnections =
      std::clamp<int64_t>(static_cast<int64_t>(files.rlim_max) - ours, 1, limits.maxConnections);
  return limits;
}

// One thread serves every connection and feeds the workers: it only moves bytes.
class Server {
 public:
  explicit Server(const ServerSettings& settings)
      : endpoint_(endpointOf(io_, settings.listen)),
        guard_(settings.guard, endpoint_.address().is_loopback()),
        acceptor_(listenOn(io_, endpoint_, settings.listen)),
        store_(withTemplates(settings.assets.templates, openStore(settings.assets.store))),
        storeJobs_(io_, store_, settings.pool),
        pool_(io_, settings.pool, log_, settings.assets, settings.limits.maxBody, store_),
        service_{settings, pool_, storeJobs_, log_, guard_, withinDescriptors(settings)} {}

  void run() {
    log_.write(LogLevel::Info, "listening on " + urlOf(acceptor_.local_endpoint()));
    accept();
    awaitSignal();
    io_.run();
  }

 private:
  static constexpr std::chrono::milliseconds kAcceptPause{100};

  void accept() {
    acceptor_.async_accept([this](const boost::system::error_code& failure, Tcp::socket socket) {
      if (!failure) {
        startConnection(std::move(socket));
        return accept();
      }
      // Out of descriptors, most likely. Trying again at once would spin.
      log_.write(LogLevel::Error, "cannot accept a connection: " + failure.message());
      acceptPause_.expires_after(kAcceptPause);
      acceptPause_.async_wait([this](const boost::system::error_code& /*cancelled*/) { accept(); });
    });
  }

  void startConnection(Tcp::socket socket) {
    boost::system::error_code ignored;
    socket.set_option(Tcp::no_delay(true), ignored);
    const auto client = std::make_shared<ClientSocket>(std::move(socket));
    const ServerSettings& settings = service_.settings;
    client->watch(std::min({settings.readTimeout, settings.writeTimeout, settings.idleTimeout}));
    service_.clients.add(*client);
    const bool draining = service_.draining;
    if (!draining) ++clientsToFinish_;
    // A client that left or stalled is no fault of ours, so its exception is dropped.
    asio::co_spawn(io_, serveConnection(*client, service_, draining),
                   [this, client, draining](const std::exception_ptr& /*ending*/) {
                     client->close();
                     service_.clients.remove(*client);
                     if (!draining) --clientsToFinish_;
                     stopIfDrained();
                   });
  }

  void awaitSignal() {
    signals_.async_wait([this](const boost::system::error_code& /*cancelled*/, int /*signal*/) {
      if (service_.draining) return io_.stop();
      drain();
      awaitSignal();
    });
  }

  // The port stays open, so that probes can tell a server that drains from one that has died.
  void drain() {
    log_.write(LogLevel::Info,
               "stopping once accepted requests are answered; a second signal stops at once");
    service_.draining = true;
    service_.clients.closeIdle();
    stopIfDrained();
  }

  void stopIfDrained() {
    if (service_.draining && clientsToFinish_ == 0) io_.stop();
  }

  JsonLog log_{STDERR_FILENO};
  asio::io_context io_{1};
  asio::signal_set signals_{io_, SIGTERM, SIGINT};
  asio::steady_timer acceptPause_{io_};
  Tcp::endpoint endpoint_;
  Guard guard_;  // Before the acceptor, so that an address that it refuses is never opened.
  Tcp::acceptor acceptor_;
  std::shared_ptr<Store> store_;
  StoreJobs storeJobs_;
  WorkerPool pool_;
  Service service_;
  int64_t clientsToFinish_ = 0;  // Those that connected before the drain.
};

}  // namespace

void serve(const ServerSettings& settings) {
  // A log reader that goes away must not take the server with it.
  std::signal(SIGPIPE, SIG_IGN);
  // Nor must a write to the store that passes the limit on a file's size.
  std::signal(SIGXFSZ, SIG_IGN);
  // Threads come and go, and what they freed in heaps of their own could not be given back.
  ::mallopt(M_ARENA_MAX, 1);
  // A ThreadPool's thread may still be using OpenSSL at exit, so it must not free itself then.
  ::OPENSSL_init_crypto(OPENSSL_INIT_NO_ATEXIT, nullptr);
  Server(settings).run();
}

}  // namespace offstage::server
