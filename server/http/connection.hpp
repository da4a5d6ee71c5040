#pragma once

#include <boost/asio/awaitable.hpp>

#include "server/http/client_socket.hpp"
#include "server/http/routes.hpp"

namespace offstage {

// Answers a client's requests, one after another, until either side is done. Throws if the client
// leaves in the middle of one, or runs out of time.
boost::asio::awaitable<void> converse(ClientSocket& client, Service& service);

}  // namespace offstage
