#pragma once

#include <ctime>
#include <optional>
#include <string>

namespace offstage::server {

// Reads "2025-01-31T09:30:00Z", also with a fraction, which is dropped, or an offset.
inline std::optional<std::time_t> parseIsoTime(const std::string& text) {
  std::tm fields{};
  const char* rest = ::strptime(text.c_str(), "%Y-%m-%dT%H:%M:%S", &fields);
  if (rest == nullptr) return std::nullopt;
  while (*rest == '.' || (*rest >= '0' && *rest <= '9')) ++rest;
  if (*rest != '\0' && ::strptime(rest, "%z", &fields) == nullptr) return std::nullopt;
  const long offset = fields.tm_gmtoff;
  return ::timegm(&fields) - offset;
}

}  // namespace offstage::server
