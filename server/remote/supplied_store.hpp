#pragma once

#include <memory>

#include "server/remote/supply.hpp"
#include "server/store/store.hpp"

namespace offstage::server {

// A remote store as a server's worker sees it, without credentials: it can only open and read.
std::unique_ptr<Store> suppliedStore(Supplier& supplier);

}  // namespace offstage::server
