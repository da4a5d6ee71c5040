#include "renderer/assets/data_uri.hpp"

#include <fmt/core.h>

#include <charconv>

#include "protocol/base/error.hpp"
#include "protocol/base/spelling.hpp"
#include "renderer/support/base64.hpp"

namespace offstage::renderer {
namespace {

bool saysBase64(std::string_view header) {
  std::string plain = toLowerAscii(header);
  std::erase(plain, ' ');
  return plain.ends_with(";base64");
}

}  // namespace

std::string percentDecoded(std::string_view text) {
  std::string bytes;
  bytes.reserve(text.size());
  for (size_t at = 0; at < text.size(); ++at) {
    auto byte = static_cast<uint8_t>(text[at]);
    if (byte == '%' && at + 2 < text.size()) {
      const char* digits = &text[at + 1];
      uint8_t escaped = 0;
      if (std::from_chars(digits, digits + 2, escaped, 16).ptr == digits + 2) {
        byte = escaped;
        at += 2;
      }
    }
    bytes.push_back(static_cast<char>(byte));
  }
  return bytes;
}

bool isDataUri(std::string_view src) { return toLowerAscii(src.substr(0, 5)) == "data:"; }

Asset readDataUri(std::string_view uri) {
  constexpr size_t kLongestName = 40;
  const size_t comma = uri.find(',');
  if (comma == std::string_view::npos) {
    throw Error(ErrorCode::InvalidAsset,
                fmt::format("the data URI {} has no comma; the form is data:image/png;base64,DATA",
                            quote(uri)));
  }
  const std::string_view header = uri.substr(0, comma);
  const std::string_view payload = uri.substr(comma + 1);

  Asset asset{fmt::format("{},...", header.substr(0, kLongestName))};
  if (saysBase64(header)) {
    const bool escaped = payload.find('%') != std::string_view::npos;
    auto bytes = escaped ? decodeBase64(percentDecoded(payload)) : decodeBase64(payload);
    if (!bytes) {
      throw Error(ErrorCode::InvalidAsset,
                  fmt::format("the data URI holds {}, which is not base64: it is cut short, or has "
                              "a character other than A-Z, a-z, 0-9, +, /, -, _ and a final =",
                              quote(payload)));
    }
    asset.bytes = std::move(*bytes);
  } else {
    asset.bytes = percentDecoded(payload);
  }
  asset.digest = digestOfBytes(asset.bytes);
  return asset;
}

}  // namespace offstage::renderer
