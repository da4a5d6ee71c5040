#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "renderer/support/decompress.hpp"

namespace offstage::server {

// For Accept-Encoding.
constexpr const char* kContentCodings = "gzip, deflate, br, zstd";

// Undoes the codings that a Content-Encoding lists. Other words are passed over, as origins put
// charsets and "aws-chunked" there; libcurl's own decoding would fail on them.
renderer::Decompressed decodeContent(std::string body, std::string_view codings, int64_t maxBytes);

}  // namespace offstage::server
