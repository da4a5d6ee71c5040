#include "protocol/fields/css_names.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "protocol/base/scanner.hpp"
#include "protocol/base/spelling.hpp"
#include "protocol/fields/css_name_table.hpp"

namespace offstage::protocol {
namespace {

enum class CssMatch { None, Part, Exact };

CssMatch matchCssName(std::string_view names, std::string_view key) {
  CssMatch match = CssMatch::None;
  for (Scanner scanner(names); !scanner.atEnd(); scanner.skipSpaces()) {
    const std::string_view name = scanner.takeUntil(" ");
    if (name == key) return CssMatch::Exact;
    if ((name.starts_with('*') && key.ends_with(name.substr(1))) ||
        (name.ends_with('*') && key.starts_with(name.substr(0, name.size() - 1)))) {
      if (key.size() + 1 == name.size()) return CssMatch::Exact;
      match = CssMatch::Part;
    }
  }
  return match;
}

// How this object writes `path`, or nothing if it has no such field.
std::string_view fieldWithin(std::string_view path, std::string_view noun,
                             std::span<const std::string_view> known) {
  const std::string_view first = path.substr(0, path.find('.'));
  if (first != path && noun.ends_with(first)) return path.substr(first.size() + 1);
  return std::ranges::count(known, first) > 0 ? path : "";
}

// Elsewhere, as in an output or a sheet job, nobody is thinking of CSS.
bool standsForElement(std::span<const std::string_view> known) {
  return std::ranges::any_of(known, [](std::string_view name) {
    return name == "blend" || name == "letterSpacing" || name == "justify" || name == "scene";
  });
}

// The table's answers would mislead here: the "fill" of an image or a QR code paints over it.
std::optional<CssHint> hintForImageOrQr(std::string_view key,
                                        std::span<const std::string_view> known) {
  const bool isQr = std::ranges::count(known, "quiet") > 0;
  if (isQr && key == "size") return CssHint{"width", "", true};
  if (!isQr && std::ranges::count(known, "fit") == 0) return std::nullopt;
  if (matchCssName("background backgroundcolor bg bgcolor", key) == CssMatch::None) {
    return std::nullopt;
  }
  return CssHint{{}, R"(; put it in a rect with a "layout" and that "fill")", true};
}

}  // namespace

std::optional<CssHint> hintForCssName(std::string_view key, std::string_view noun,
                                      std::span<const std::string_view> known) {
  if (std::optional<CssHint> hint = hintForImageOrQr(key, known)) return hint;
  std::optional<CssHint> elsewhere;
  for (const auto& [owner, rows] : cssNameTable()) {
    for (const auto& [names, field, advice] : rows) {
      const CssMatch match = matchCssName(names, key);
      if (match == CssMatch::None) continue;
      const bool isExact = match == CssMatch::Exact;
      if (field.empty()) {
        if (elsewhere || !standsForElement(known)) return elsewhere;
        return CssHint{{},
                       fmt::format("; it is not supported{}{}", advice.empty() ? "" : ": ", advice),
                       isExact};
      }
      if (const std::string_view ours = fieldWithin(field, noun, known); !ours.empty()) {
        return CssHint{ours, fmt::format("{}{}", advice.empty() ? "" : "; ", advice), isExact};
      }
      if (elsewhere || owner.empty() || !standsForElement(known)) continue;
      elsewhere = {{}, fmt::format(R"(; use "{}" on {})", field, owner), isExact};
    }
  }
  return elsewhere;
}

std::string_view typeForElement(std::string_view element) {
  constexpr CssName kElements[] = {{"div box view container section", "rect"},
                                   {"img svg picture", "image"},
                                   {"span p label h1 h2 h3", "text"},
                                   {"circle oval", "ellipse"},
                                   {"polyline polygon", "line"},
                                   {"qrcode", "qr"}};
  for (const CssName& row : kElements) {
    if (matchCssName(row.names, toLowerAscii(element)) == CssMatch::Exact) return row.field;
  }
  return {};
}

}  // namespace offstage::protocol
