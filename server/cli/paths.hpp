#pragma once

#include <string>

namespace offstage::server {

// An input's path in a message.
std::string shownName(const std::string& path);

bool namesSameFile(const std::string& first, const std::string& second);

// Throws BadRequest if `output` is standard output, and that is a terminal.
void refuseImageOnTerminal(const std::string& output);

}  // namespace offstage::server
