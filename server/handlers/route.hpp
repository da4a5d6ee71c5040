#pragma once

#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "server/handlers/job.hpp"

namespace offstage::server {

class Store;
struct WorkerContext;

// What a handler in the front process can ask about the server.
class ServerStatus {
 public:
  virtual ~ServerStatus() = default;

  virtual bool isDraining() const = 0;
  virtual bool workersAreReady() const = 0;
  virtual std::string info() const = 0;         // As JSON.
  virtual std::string metricsText() const = 0;  // In Prometheus's text format.
};

// Who may use a route.
enum class Access {
  Token,   // Whoever has the token, if the server has one.
  Open,    // Anyone: probes have no token, and the playground asks its user for it.
  Signed,  // A signed URL if the server has signing keys, or else as Token. Replies may be cached.
};

// One row of the table of routes. The type of its handler says where it runs.
struct Route {
  // On the front process's only thread, so it must be quick, and parse nothing that a client sent.
  using FrontHandler = Reply (*)(const ServerStatus&);
  // The same, for a page that is part of the binary. It gets what stands for {name}.
  using PageHandler = Reply (*)(std::string_view name);
  // It may block, and an exception becomes a problem reply.
  using WorkerHandler = Reply (*)(const Job&, WorkerContext&);
  // The same, on one of the front process's other threads. It parses nothing that a client sent.
  using StoreHandler = Reply (*)(const Job&, Store&);
  using Handler = std::variant<FrontHandler, PageHandler, WorkerHandler, StoreHandler>;

  constexpr Route(std::string_view httpMethod, std::string_view pattern, Handler function,
                  Access who = Access::Token)
      : method(httpMethod), path(pattern), handler(function), access(who) {}
  // A worker first runs `checkBody`. If that fails, the store's handler gets it as Job::refusal.
  constexpr Route(std::string_view httpMethod, std::string_view pattern, WorkerHandler checkBody,
                  StoreHandler function)
      : method(httpMethod), path(pattern), handler(function), check(checkBody) {}

  bool isAJob() const { return usesStore() || std::holds_alternative<WorkerHandler>(handler); }
  bool usesStore() const { return std::holds_alternative<StoreHandler>(handler); }
  // Null if no worker has a part in it.
  WorkerHandler workerHandler() const {
    const auto* own = std::get_if<WorkerHandler>(&handler);
    return own != nullptr ? *own : check;
  }

  std::string_view method;
  std::string_view path;  // May hold one {name}, which stands for any text, slashes included.
  Handler handler;
  Access access = Access::Token;
  WorkerHandler check = nullptr;
};

using Routes = std::span<const Route>;

}  // namespace offstage::server
