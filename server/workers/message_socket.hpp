#pragma once

#include <optional>

#include "server/workers/message.hpp"

namespace offstage::server {

// Blocking transfers, for a process that has nothing else to do meanwhile. Each fails, with false
// or nothing, once the other end has gone.
bool sendMessage(int socket, const Message& message);
std::optional<Message> receiveMessage(int socket);

}  // namespace offstage::server
