#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace offstage::server {

// Throws `BadRequest` unless `name` is segments of [A-Za-z0-9._@-] between slashes, none empty or
// starting with a dot, and at most 255 bytes in all.
void checkStoreName(std::string_view name);

// A shelf is one flat folder, so "a" and "a/b" can both be stored, and no folder is ever removed
// while another process writes into it. Checks the name.
std::string fileNameOf(std::string_view name);

// Absent for a file that the store did not put there.
std::optional<std::string> storeNameOf(std::string_view fileName);

}  // namespace offstage::server
