#pragma once

#include <array>

#include "server/handlers/route.hpp"

namespace offstage::server {

// Each NAME_routes.cpp holds some handlers, and their rows. A handler is local to its file, so one
// that has no row is an unused function, which is a compile error.
Routes renderRoutes();
Routes inspectRoutes();
Routes diffRoutes();
Routes sheetRoutes();
Routes assetRoutes();
Routes templateRoutes();
Routes serverRoutes();

inline constexpr std::array kRouteGroups{renderRoutes, inspectRoutes,  diffRoutes,  sheetRoutes,
                                         assetRoutes,  templateRoutes, serverRoutes};

// The rows of all groups. A request takes the first that fits.
Routes allRoutes();

// Calls the handler of the job's route, in a worker. A failure becomes a problem reply.
Reply runJob(const Job& job, WorkerContext& context);
// The same for a route of the store, in the front process.
Reply runStoreJob(const Job& job, Store& store);

}  // namespace offstage::server
