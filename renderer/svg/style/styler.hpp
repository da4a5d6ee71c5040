#pragma once

#include "renderer/svg/style/cascade.hpp"
#include "renderer/svg/style/style.hpp"

namespace offstage::renderer::svg {

// Works out the styles of one file's elements. Their values last as long as it does.
class Styler {
 public:
  Styler(const Markup& markup, Size window, WorkMeter& meter);

  Style styleOf(const Element& element, const Style& parent);
  // Inheriting from its own ancestors, wherever it is used.
  const Style& styleInPlace(const Element& element);

  LengthBasis basisOf(const Style& style, double whole) const {
    return {whole, style.fontSize, rootFontSize_, window_};
  }
  const std::vector<Settings>& fontFaces() const { return cascade_.sheet().fontFaces; }
  const std::set<std::string_view>& unreadRules() const { return cascade_.sheet().unreadRules; }

 private:
  void apply(Setting setting, Style& style, const Style& parent);
  void set(Property property, std::string_view value, Style& style, const Style& parent);
  // These work out the values that depend on the parent's, or on the element's other values.
  void resolveFont(Style& style, const Style& parent) const;
  void resolveDecorations(Style& style, const Style& parent);
  void resolveColors(Style& style, const Style& parent);
  void resolveEms(Style& style);

  Cascade cascade_;
  Size window_;
  WorkMeter& meter_;
  double rootFontSize_ = kDefaultFontSize;
  std::unordered_map<const Element*, Style> inPlace_;
  std::unordered_map<const Element*, std::vector<const Element*>> animators_;
};

}  // namespace offstage::renderer::svg
