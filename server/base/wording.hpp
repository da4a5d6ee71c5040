#pragma once

#include <string>

#include "protocol/base/error.hpp"

namespace offstage::server {

// An error's text as users see it: after its context, and with the flag of its limit and the words
// of its advice filled in. Replies, terminal lines and reports all take it from here.
std::string detailOf(const Error& error);

// The exception being handled, as an Error.
Error currentError();

}  // namespace offstage::server
