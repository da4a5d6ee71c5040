#pragma once

#include <boost/asio/awaitable.hpp>

#include "server/http/client_socket.hpp"
#include "server/http/routes.hpp"

namespace offstage::server {

// Answers a client's requests, one after another, until either side is done. Throws if the client
// leaves in the middle of a response, or runs out of time. One that is `late` has connected while
// the server drains, and gets no worker.
boost::asio::awaitable<void> converse(ClientSocket& client, Service& service, bool late);

}  // namespace offstage::server
