#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <cstdlib>
#include <memory>

#include "server/cli/command.hpp"
#include "server/cli/environment_flags.hpp"
#include "server/cli/flags.hpp"
#include "server/cli/number_flags.hpp"
#include "server/http/server.hpp"
#include "server/store/store.hpp"
#include "server/workers/cores.hpp"

namespace offstage::server {
namespace {

struct ServeFlags {
  ServerSettings server;
  int64_t workers = usableCores();
  RenderingFlags rendering;
  bool allowShaders = false;  // It reaches the workers among the rendering flags.
};

ExitStatus runServe(const ServeFlags& flags, const CLI::App& app) {
  // Rendering needs no store, so only one that was asked for can keep the server from starting.
  if (app.count("--store") > 0) openStore(flags.rendering.assets.store)->checkFormat();
  // CLI11 takes an empty variable as absent, which would let every URL in.
  if (flags.server.urls.signingKeys.empty() && std::getenv("OFFSTAGE_SIGNING_KEY") != nullptr) {
    throw Error(ErrorCode::BadRequest, "OFFSTAGE_SIGNING_KEY is empty; give it a key, or unset it");
  }
  ServerSettings settings = flags.server;
  if (app.count("--token") > 0 || std::getenv("OFFSTAGE_TOKEN") != nullptr) {
    settings.guard.token = readToken(settings.guard.token);
  }
  // Workers decode untrusted input, so they must not inherit the secrets.
  ::unsetenv("OFFSTAGE_TOKEN");
  ::unsetenv("OFFSTAGE_SIGNING_KEY");
  settings.limits = flags.rendering.limits;
  settings.assets = flags.rendering.assets;
  PoolSettings& pool = settings.pool;
  if (pool.quickWorkers >= flags.workers) {
    throw Error(
        ErrorCode::BadRequest,
        fmt::format("--quick-workers is {}, which leaves none of the {} (--workers) for slow jobs",
                    pool.quickWorkers, flags.workers));
  }
  pool.workers = static_cast<int>(flags.workers);
  pool.workerArguments = renderingArguments(app);
  pool.workerArguments.insert(
      pool.workerArguments.begin(),
      {"worker", fmt::format("--threads={}", rasteriserThreads(usableCores(), pool.workers)),
       fmt::format("--max-idle-memory={}", pool.maxIdleMemory)});
  serve(settings);
  return ExitStatus::Success;
}

void addGuardFlags(CLI::App& app, GuardSettings& guard) {
  app.add_option("--token", guard.token, "What clients must send as Authorization: Bearer TOKEN")
      ->type_name("TOKEN");
  app.add_flag("--no-token", guard.noToken, "Serve other machines without a token");
  app.add_option("--allow-host", guard.hosts,
                 "A name of this server that Host and Origin may hold; repeatable")
      ->type_name("NAME")
      ->allow_extra_args(false)
      ->delimiter(',');
}

}  // namespace

Command defineServe(CLI::App& app) {
  app.description("Run the HTTP server");
  app.footer(
      "Example:\n"
      "  offstage serve --assets images &\n"
      "  curl --data-binary @card.json http://127.0.0.1:8080/v1/render -o card.png");
  const auto flags = std::make_shared<ServeFlags>();
  ServerSettings& server = flags->server;
  app.add_option("--listen", server.listen, "Where to listen; port 0 picks a free one")
      ->type_name("HOST:PORT")
      ->capture_default_str();
  addCount(app, "--workers", flags->workers, 1, 1024, "Processes that render; one a core");
  addGuardFlags(app, server.guard);
  addSigningKeys(app, server.urls.signingKeys, "A key that signs template URLs; repeatable");
  addCount(app, "--cache-max-age", server.urls.maxAge, 0, INT32_MAX,
           "Time for which a template URL's picture may be cached")
      ->type_name("SECONDS");
  addSeconds(app, "--timeout", server.pool.deadline, "Time to render");
  addSeconds(app, "--read-timeout", server.readTimeout, "Time for a client to send a request");
  addSeconds(app, "--write-timeout", server.writeTimeout, "Time for a client to take a response");
  addSeconds(app, "--idle-timeout", server.idleTimeout, "Time between a connection's requests");
  addCount(app, "--max-queue", server.pool.maxQueue, 0, INT32_MAX,
           "Requests that may wait for a worker");
  addCount(app, "--max-queue-bytes", server.pool.maxQueueBytes, 0, INT64_MAX,
           "Bytes in the bodies of waiting requests");
  addSeconds(app, "--queue-timeout", server.pool.queueTimeout, "Time to wait for a worker")
      ->default_str("");
  addCount(app, "--quick-workers", server.pool.quickWorkers, 0, 1023,
           "Workers that slow jobs must leave free");
  addSeconds(app, "--quick-time", server.pool.quickTime,
             "Estimated time above which a job is slow");
  addCount(app, "--max-headers", server.maxHeaders, 256, 65'000,
           "Bytes in a request's URL and headers");
  addCount(app, "--max-connections", server.clients.maxConnections, 1, INT32_MAX,
           "Open connections; a new one displaces the slowest");
  addCount(app, "--max-transfer-bytes", server.clients.maxTransferBytes, 1, INT64_MAX,
           "Bytes in the bodies that are being received or sent");
  addCount(app, "--max-worker-memory", server.pool.maxMemory, 1, INT64_MAX,
           "Resident bytes at which a worker is replaced");
  addCount(app, "--max-idle-memory", server.pool.maxIdleMemory, 1, INT64_MAX,
           "Resident bytes above which an idle worker is replaced");
  app.add_flag("--quiet", server.quiet, "Log only the requests that fail with a 5xx");
  flags->rendering.addTo(app);
  addAllowShadersFlag(app, flags->allowShaders);
  addTemplatesFlag(app, flags->rendering.assets)
      ->check(CLI::Validator(CLI::ExistingDirectory).description(""));
  readFlagsFromEnvironment(app);
  return [flags, &app] { return runServe(*flags, app); };
}

}  // namespace offstage::server
