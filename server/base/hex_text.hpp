#pragma once

#include <string>

#include "renderer/support/digest.hpp"

namespace offstage::server {

// 32 hex digits. Receipts and ETags hold these, so the form must not change.
std::string toHash(const renderer::Digest& digest);

// Eight hex digits for each of `words`, for a name that no other process will choose.
std::string randomHex(int words);

}  // namespace offstage::server
