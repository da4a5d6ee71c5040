#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace offstage {

// As a path, standard input or standard output.
constexpr std::string_view kStandardStream = "-";

// Reads to the end. Throws LimitExceeded past `maxBytes`. `name` is for messages.
std::string readAll(int descriptor, std::string_view name, int64_t maxBytes);

std::string readFile(const std::string& path, int64_t maxBytes);

// Replaces a regular file in one step, so that a failure leaves the old one whole, and makes
// missing folders. A device, a pipe or our own standard output is written in place.
void writeFile(const std::string& path, std::string_view bytes);

}  // namespace offstage
