#include "renderer/svg/markup/entities.hpp"

#include <fmt/core.h>

#include <sstream>

#include "protocol/base/error.hpp"
#include "renderer/svg/markup/markup.hpp"

namespace offstage::renderer::svg {

Entities::Entities(std::string_view doctype, const Limits& limits, WorkMeter& meter)
    : limits_(limits), meter_(meter) {
  constexpr std::string_view kStart = "<!ENTITY";
  for (size_t at = doctype.find(kStart); at != doctype.npos; at = doctype.find(kStart)) {
    doctype.remove_prefix(at + kStart.size());
    const size_t open = doctype.find_first_of("\"'");
    const size_t close = open == doctype.npos ? open : doctype.find(doctype[open], open + 1);
    if (close == doctype.npos) break;
    std::string name;
    std::string external;
    std::istringstream(std::string(doctype.substr(0, open))) >> name >> external;
    const std::string_view value = doctype.substr(open + 1, close - open - 1);
    if (!external.empty() || value.find_first_of("<&") != value.npos) {
      throw Error(ErrorCode::UnsupportedFormat,
                  fmt::format("the SVG's entity {} names a file, markup or another entity; only "
                              "plain text is allowed",
                              quote(name)));
    }
    values_.emplace(name, value);
    doctype.remove_prefix(close);
  }
}

bool Entities::mayChange(std::string_view text) const {
  return !values_.empty() && text.find('&') != text.npos;
}

std::string Entities::expanded(std::string_view text) {
  constexpr size_t kLongestName = 64;
  std::string result;
  for (size_t at = text.find('&'); at != text.npos; at = text.find('&')) {
    const std::string_view rest = text.substr(at + 1, kLongestName);
    const size_t end = rest.find(';');
    const auto entity = end == rest.npos ? values_.end() : values_.find(rest.substr(0, end));
    const bool known = entity != values_.end();
    if (known) grow(entity->second.size());
    result.append(text.substr(0, at)).append(known ? entity->second : "&");
    text.remove_prefix(at + (known ? end + 2 : 1));
  }
  return result.append(text);
}

void Entities::grow(size_t bytes) {
  constexpr double kWorkPerByte = 10;
  meter_.charge(kWorkPerByte * static_cast<double>(bytes), kReadingSvg);
  grown_ += static_cast<int64_t>(bytes);
  if (grown_ <= limits_.maxBody) return;
  throw limitError(
      Limit::Body,
      fmt::format("the SVG's entities expand to more than {} bytes (<limit>)", limits_.maxBody));
}

}  // namespace offstage::renderer::svg
