#pragma once

#include <ctime>
#include <optional>
#include <string>

namespace offstage::server {

// As in "Sun, 06 Nov 1994 08:49:37 GMT".
std::string toHttpDate(std::time_t time);

// Takes the two obsolete forms of RFC 9110 too. Absent if `text` is none of the three.
std::optional<std::time_t> parseHttpDate(const std::string& text);

}  // namespace offstage::server
