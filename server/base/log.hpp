#pragma once

#include <string>
#include <string_view>

#include "protocol/base/error.hpp"

namespace offstage::server {

// One line that a terminal or an XML file can hold: control characters and whatever is not UTF-8
// are escaped.
std::string printable(std::string_view text);

// "error unknown_key at /scene/fil: ...", after the name of the file if one is given.
std::string toLine(const Error& error, std::string_view file = {});
std::string toLine(const Warning& warning, std::string_view file = {});

// Writes one printable line to standard error.
void logLine(std::string_view message);

}  // namespace offstage::server
