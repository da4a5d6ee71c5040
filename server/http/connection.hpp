#pragma once

#include <boost/asio/awaitable.hpp>

#include "server/http/clients/client_socket.hpp"
#include "server/http/service.hpp"

namespace offstage::server {

// Answers a client's requests, one after another, until either side is done. Throws if the client
// leaves in the middle of a response, or runs out of time. A client that connected while the server
// was draining gets no worker.
boost::asio::awaitable<void> serveConnection(ClientSocket& client, Service& service,
                                             bool connectedWhileDraining);

}  // namespace offstage::server
