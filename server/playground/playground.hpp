#pragma once

#include <string_view>

#include "server/base/reply.hpp"

// Each page is whole, under a content security policy that lets in only its own script and style.
namespace offstage::server {

Reply playgroundReply();
// A page of docs/, by its name without ".md".
Reply manualReply(std::string_view name);

}  // namespace offstage::server
