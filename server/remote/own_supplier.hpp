#pragma once

#include <cstdint>
#include <memory>

#include "server/remote/supply.hpp"
#include "server/sources/asset_settings.hpp"
#include "server/store/store.hpp"

namespace offstage::server {

// For a command: it downloads in this process, and a render waits where it is. `settings` must
// outlive it.
std::unique_ptr<Supplier> ownSupplier(const AssetSettings& settings, int64_t maxFileBytes,
                                      std::shared_ptr<const Store> store);

}  // namespace offstage::server
