#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace offstage::server {

// For Accept-Encoding.
constexpr const char* kContentCodings = "gzip, deflate, br, zstd";

struct DecodedContent {
  enum class Outcome { Whole, TooLarge, Damaged };

  Outcome outcome = Outcome::Whole;
  std::string bytes;
};

// Undoes the codings that a Content-Encoding lists. Other words are passed over, as origins put
// charsets and "aws-chunked" there; libcurl's own decoding would fail on them.
DecodedContent decodeContent(std::string body, std::string_view codings, int64_t maxBytes);

}  // namespace offstage::server
