#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "server/base/reply.hpp"
#include "server/handlers/job.hpp"
#include "server/store/store.hpp"

namespace offstage::server {

// What the routes of assets and of templates have in common. An unknown name is NotFound.
Reply listStored(const Store& store, Collection collection, const NamedValues& query);
std::string readStored(const Store& store, const BlobKey& key);

// These three hold to the job's conditions.
Reply getStored(const Store& store, Collection collection, const Job& job,
                std::string_view mediaType);
// `checkBody` runs once the conditions are known to hold, as RFC 9110 orders them.
Reply putStored(Store& store, Collection collection, const Job& job,
                const std::function<void()>& checkBody);
Reply deleteStored(Store& store, Collection collection, const Job& job);

}  // namespace offstage::server
