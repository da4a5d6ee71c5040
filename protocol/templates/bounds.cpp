#include "protocol/templates/bounds.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "protocol/base/spelling.hpp"
#include "protocol/json/values.hpp"
#include "protocol/templates/placeholders.hpp"

namespace offstage::protocol {

bool sameValue(const Json& a, const Json& b, bool asColors) {
  if (a.kind() != b.kind()) return false;
  if (a.kind() == Json::Kind::Number) return a.number() == b.number();
  if (a.kind() == Json::Kind::Boolean) return a.boolean() == b.boolean();
  if (a.kind() != Json::Kind::String) return false;
  return asColors ? readColor(a) == readColor(b) : a.string() == b.string();
}

void checkChoice(const ParamBounds& bounds, const Json& value, bool asColors) {
  if (!bounds.choices) return;
  const auto isSame = [&](const Json& choice) { return sameValue(choice, value, asColors); };
  if (std::ranges::any_of(bounds.choices->items(), isSame)) return;
  std::vector<std::string> texts;
  for (const Json& choice : bounds.choices->items()) texts.push_back(toPlainText(choice));
  const std::vector<std::string_view> names(texts.begin(), texts.end());
  if (value.kind() == Json::Kind::String) failChoice(value, names);
  failValue(value, "one of " + listNames(names));
}

void checkSize(const ParamBounds& bounds, const Json& value) {
  const auto& [choices, min, max, maxLength] = bounds;
  if (min && value.number() < *min) failValue(value, fmt::format("at least {}", *min));
  if (max && value.number() > *max) failValue(value, fmt::format("at most {}", *max));
  if (!maxLength) return;
  const bool isList = value.kind() == Json::Kind::Array;
  const size_t length =
      isList ? value.items().size() : std::ranges::count_if(value.string(), [](unsigned char byte) {
        return (byte & 0xc0) != 0x80;  // It starts a code point.
      });
  if (std::cmp_less_equal(length, *maxLength)) return;
  failAt(value, ErrorCode::InvalidValue,
         fmt::format("Expected at most {} {}, but got {}", *maxLength,
                     isList ? "items" : "characters", length));
}

}  // namespace offstage::protocol
