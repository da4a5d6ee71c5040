#pragma once

#include "server/base/reply.hpp"

namespace offstage::server {

// The whole page, under a content security policy that lets nothing run but its own script.
Reply playgroundReply();

}  // namespace offstage::server
