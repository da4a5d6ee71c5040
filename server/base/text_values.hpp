#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>

namespace offstage::server {

// Absent unless all of `text` is a decimal number in the range.
template <typename Number>
std::optional<Number> parseNumber(std::string_view text, Number smallest, Number largest) {
  Number number{};
  const char* end = text.data() + text.size();
  const auto [stop, failure] = std::from_chars(text.data(), end, number);
  if (failure == std::errc() && stop == end && number >= smallest && number <= largest) {
    return number;
  }
  return std::nullopt;
}

// At most `bytes` of UTF-8, which end in "..." if some were left out.
inline std::string shortened(std::string_view text, size_t bytes) {
  if (text.size() <= bytes) return std::string(text);
  size_t end = bytes - 3;
  while (end > 0 && (text[end] & 0xc0) == 0x80) --end;
  return std::string(text.substr(0, end)).append("...");
}

// "1 frame", "2 frames".
inline std::string countOf(size_t count, std::string_view noun) {
  return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

}  // namespace offstage::server
