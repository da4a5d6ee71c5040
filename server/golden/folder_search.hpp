#pragma once

#include <filesystem>
#include <string>
#include <system_error>

namespace offstage::server {

// Ignores the case of letters.
bool matchesGlob(const std::string& text, const std::string& pattern);

// Whether a search of a folder passes over a file or folder of this name.
bool isPassedOver(const std::string& name);

// Throws NotFound or BadRequest.
[[noreturn]] void failToSearch(const std::filesystem::path& path, const std::error_code& cause);

}  // namespace offstage::server
