#include "renderer/svg/style/style.hpp"

#include "renderer/svg/css/colors.hpp"
#include "renderer/svg/css/syntax.hpp"

namespace offstage::renderer::svg {

Style::Style() {
  for (size_t i = 0; i < kPropertyCount; ++i) values[i] = rowOf(static_cast<Property>(i)).initial;
}

bool Style::is(Property property, std::string_view keywords) const {
  return isAmong((*this)[property], keywords);
}

double Style::opacity(Property property) const {
  const std::string_view value = (*this)[property];
  return value == "1" ? 1 : std::clamp(parseNumber(value).value_or(1), 0.0, 1.0);
}

Color Style::color(Property property) const {
  return parseCssColor((*this)[property], currentColor).value_or(kBlack);
}

Digest Style::digestOfInherited() const {
  std::string text;
  for (size_t i = 0; i < kInheritedCount; ++i) text.append(values[i]) += unread[i] ? '\1' : '\0';
  for (const Setting& setting : undrawn) text.append(setting.name) += '\0';
  return digestOf(digestOfBytes(text), fontSize, hasDefaultSize, fontWeight, lines.to_ulong(),
                  currentColor, variables ? variables->digest : Digest{});
}

}  // namespace offstage::renderer::svg
