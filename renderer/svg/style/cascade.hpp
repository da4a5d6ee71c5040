#pragma once

#include <deque>
#include <unordered_map>

#include "renderer/svg/css/style_sheet.hpp"

namespace offstage::renderer::svg {

// What a WorkMeter says it was doing.
constexpr std::string_view kStyling = "working out an SVG's styles";

// Finds what a file's attributes and style sheets say of each element.
class Cascade {
 public:
  Cascade(const Markup& markup, Size window, WorkMeter& meter);

  // From the weakest to the strongest. Names are in lower case, except those of variables.
  Settings settingsOf(const Element& element);

  const StyleSheet& sheet() const { return sheet_; }

  // Keeps a text for as long as the cascade lasts.
  std::string_view keep(std::string text);

 private:
  struct Candidate {
    const Selector* selector;
    size_t rule;
  };

  void addAttributes(const Element& element, Settings& settings);
  void addRules(const Element& element, Settings& settings);
  void normalize(Settings& settings, bool needsUnits);

  StyleSheet sheet_;
  WorkMeter& meter_;
  std::deque<std::string> texts_;
  // By the id, a class or the type that the selector ends in; else under "".
  std::unordered_map<std::string_view, std::vector<Candidate>> candidates_;
};

}  // namespace offstage::renderer::svg
