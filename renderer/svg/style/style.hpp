#pragma once

#include <array>
#include <bitset>
#include <map>
#include <memory>

#include "protocol/base/color.hpp"
#include "renderer/svg/css/numbers.hpp"
#include "renderer/svg/css/style_sheet.hpp"
#include "renderer/svg/style/properties.hpp"

namespace offstage::renderer::svg {

// The custom properties that one element sets, before those of its ancestors.
struct Variables {
  std::map<std::string_view, std::optional<std::string_view>> values;
  std::shared_ptr<const Variables> outer;
  Digest digest;
};

constexpr std::array<std::string_view, 3> kDecorationLines{"underline", "overline", "line-through"};

// An element's properties after the cascade. Every value is valid, and holds no var().
struct Style {
  // The initial values.
  Style();

  std::string_view operator[](Property property) const {
    return values[static_cast<size_t>(property)];
  }
  std::string_view& operator[](Property property) { return values[static_cast<size_t>(property)]; }
  bool is(Property property, std::string_view keywords) const;
  // From 0 to 1.
  double opacity(Property property) const;
  Color color(Property property) const;
  // Equal for styles that pass the same values on.
  Digest digestOfInherited() const;

  std::array<std::string_view, kPropertyCount> values;
  double fontSize = kDefaultFontSize;
  bool hasDefaultSize = true;  // Nothing has set the font's size.
  int fontWeight = 400;
  std::bitset<kDecorationLines.size()> lines;  // Those that it or an ancestor asks for.
  Color currentColor = kBlack;
  std::shared_ptr<const Variables> variables;
  std::bitset<kPropertyCount> unread;  // A browser would have a value that we cannot read.
  Settings undrawn;                    // Those that change the picture; see undrawn.hpp.
  bool moves = false;                  // It is animated, and never stays as it is drawn.
};

}  // namespace offstage::renderer::svg
