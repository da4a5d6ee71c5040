#include "server/handlers/routes.hpp"

#include <algorithm>
#include <iterator>
#include <vector>

#include "protocol/base/assert.hpp"
#include "server/base/wording.hpp"

namespace offstage::server {

Routes allRoutes() {
  static const std::vector<Route> kAll = [] {
    std::vector<Route> all;
    for (const auto group : kRouteGroups) std::ranges::copy(group(), std::back_inserter(all));
    return all;
  }();
  return kAll;
}

Reply runJob(const Job& job, WorkerContext& context) {
  try {
    const Routes routes = allRoutes();
    OFFSTAGE_ASSERT(job.route < routes.size() && routes[job.route].workerHandler() != nullptr);
    return routes[job.route].workerHandler()(job, context);
  } catch (const std::exception&) {
    return problemReply(currentError());
  }
}

Reply runStoreJob(const Job& job, Store& store) {
  try {
    return std::get<Route::StoreHandler>(allRoutes()[job.route].handler)(job, store);
  } catch (const std::exception&) {
    return problemReply(currentError());
  }
}

}  // namespace offstage::server
