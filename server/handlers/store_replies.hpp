#pragma once

#include <string>
#include <string_view>

#include "server/base/reply.hpp"
#include "server/store/store.hpp"

namespace offstage::server {

// What the routes of assets and of templates have in common. An unknown name is NotFound.
Reply listStored(const Store& store, Collection collection, const NamedValues& query);
std::string readStored(const Store& store, const BlobKey& key);
Reply putStored(Store& store, const BlobKey& key, std::string_view bytes);
Reply deleteStored(Store& store, const BlobKey& key);

}  // namespace offstage::server
