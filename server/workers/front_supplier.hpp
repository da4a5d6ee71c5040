#pragma once

#include <memory>

#include "server/remote/supply.hpp"

namespace offstage::server {

// For a server's worker: it asks the front process at the other end of `socket` for remote files.
std::unique_ptr<Supplier> frontSupplier(int socket);

}  // namespace offstage::server
