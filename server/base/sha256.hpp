#pragma once

#include <string>
#include <string_view>

namespace offstage::server {

// Each gives 32 bytes.
std::string sha256Of(std::string_view text);
std::string hmacSha256Of(std::string_view key, std::string_view text);

// In lower case.
std::string inHex(std::string_view bytes);

}  // namespace offstage::server
