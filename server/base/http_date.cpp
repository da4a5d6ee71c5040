#include "server/base/http_date.hpp"

#include <fmt/chrono.h>

namespace offstage::server {

std::string toHttpDate(std::time_t time) {
  return fmt::format("{:%a, %d %b %Y %T} GMT", fmt::gmtime(time));
}

std::optional<std::time_t> parseHttpDate(const std::string& text) {
  for (const char* form : {"%a, %d %b %Y %T GMT", "%a, %d-%b-%y %T GMT", "%a %b %d %T %Y"}) {
    std::tm parts{};
    const char* end = ::strptime(text.c_str(), form, &parts);
    if (end != nullptr && *end == '\0') return ::timegm(&parts);
  }
  return std::nullopt;
}

}  // namespace offstage::server
