#pragma once

#include <functional>
#include <optional>

#include "server/base/reply.hpp"

namespace offstage::server {

// Who waits for a job.
struct Requester {
  std::function<void(std::optional<Reply>)> done;  // Given no reply if the client has left.
  std::function<bool()> hasLeft;
};

}  // namespace offstage::server
