#include "renderer/svg/style/cascade.hpp"

#include <tuple>

#include "protocol/base/spelling.hpp"
#include "renderer/svg/css/conditions.hpp"
#include "renderer/svg/css/numbers.hpp"
#include "renderer/svg/css/syntax.hpp"
#include "renderer/svg/style/properties.hpp"

namespace offstage::renderer::svg {
namespace {

// What an element must have as its id, a class or its name to match. Empty if any may.
std::string_view keyOf(const Selector& selector) {
  std::string_view key;
  for (const SelectorTest& test : selector.parts.back().tests) {
    if (test.kind == SelectorTest::Kind::Type && key.empty()) key = test.name;
    if (test.kind != SelectorTest::Kind::Attribute || test.ignoresCase) continue;
    if (test.name == "id" && test.relation == '=') return test.value;
    if (test.name == "class" && test.relation == '~') key = test.value;
  }
  return key;
}

}  // namespace

Cascade::Cascade(const Markup& markup, Size window, WorkMeter& meter)
    : sheet_(window, meter), meter_(meter) {
  for (const Element& element : markup.elements()) {
    if (element.name != "style" || !matchesMedia(element["media"], window)) continue;
    if (!element["type"].empty() && !isKeyword(element["type"], "text/css")) continue;
    std::string css;
    for (const Element* child : element.children) css += child->text;
    sheet_.add(css);
  }
  for (size_t i = 0; i < sheet_.rules.size(); ++i) {
    StyleSheet::Rule& rule = sheet_.rules[i];
    normalize(rule.settings, true);
    for (const Selector& selector : rule.selectors) {
      candidates_[keyOf(selector)].push_back({&selector, i});
    }
  }
}

std::string_view Cascade::keep(std::string text) {
  // Charged well above its time, since it stays in memory.
  constexpr double kWorkPerKeptByte = 30;
  meter_.charge(kWorkPerKeptByte * static_cast<double>(sizeof(std::string) + text.size()),
                kStyling);
  return texts_.emplace_back(std::move(text));
}

// Puts names in lower case. With `needsUnits`, as in a style sheet, it also drops the font sizes
// and spacings that have no unit. An attribute, the style attribute included, may leave that out.
void Cascade::normalize(Settings& settings, bool needsUnits) {
  for (Setting& setting : settings) {
    const auto isUpper = [](char c) { return c >= 'A' && c <= 'Z'; };
    if (!setting.name.starts_with("--") && std::ranges::any_of(setting.name, isUpper)) {
      setting.name = keep(toLowerAscii(setting.name));
    }
  }
  std::erase_if(settings, [&](const Setting& setting) {
    return needsUnits && isAmong(setting.name, "font-size letter-spacing word-spacing") &&
           lacksUnit(setting.value);
  });
}

void Cascade::addAttributes(const Element& element, Settings& settings) {
  for (const auto& [name, written] : element.attributes) {
    std::string_view value = withoutOuterSpaces(written);
    const PropertyRow* row = findProperty(name == "xml:lang" ? "lang" : name);
    if (name == "xml:space")
      settings.push_back({"white-space", value == "preserve" ? "pre" : "normal"});
    if (name == "font-variant") settings.push_back({name, value});
    if (row == nullptr || !row->isAttribute || (row->name != name && name != "xml:lang")) continue;
    if (value.find("/*") != value.npos) value = withoutOuterSpaces(keep(withoutComments(value)));
    settings.push_back({row->name, value});
  }
}

void Cascade::addRules(const Element& element, Settings& settings) {
  std::vector<std::string_view> keys = wordsOf(element["class"]);
  keys.insert(keys.end(), {"", element.name, element["id"]});
  std::ranges::sort(keys);
  keys.erase(std::ranges::unique(keys).begin(), keys.end());
  std::vector<std::tuple<size_t, int, size_t>> matched;
  for (const std::string_view key : keys) {
    const auto found = candidates_.find(key);
    if (found == candidates_.end()) continue;
    for (const auto& [selector, rule] : found->second) {
      if (!matches(*selector, element, meter_)) continue;
      matched.emplace_back(sheet_.rules[rule].layer, selector->specificity, rule);
    }
  }
  std::ranges::sort(matched);
  for (const auto& [layer, specificity, rule] : matched) {
    constexpr double kWorkPerSetting = 300;
    const Settings& more = sheet_.rules[rule].settings;
    meter_.charge(kWorkPerSetting * static_cast<double>(more.size()), kStyling);
    settings.insert(settings.end(), more.begin(), more.end());
  }
}

Settings Cascade::settingsOf(const Element& element) {
  Settings settings;
  if (element.inSvg) addAttributes(element, settings);
  if (!candidates_.empty()) addRules(element, settings);
  if (std::string_view css = element["style"]; !css.empty()) {
    if (css.find("/*") != css.npos) css = keep(withoutComments(css));
    Settings own = parseSettings(css);
    normalize(own, false);
    settings.insert(settings.end(), own.begin(), own.end());
  }
  if (std::ranges::any_of(settings, &Setting::important)) {
    std::ranges::stable_partition(settings, [](const Setting& one) { return !one.important; });
  }
  return settings;
}

}  // namespace offstage::renderer::svg
