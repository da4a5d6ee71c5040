#include "renderer/svg/style/styler.hpp"

#include <fmt/core.h>

#include "renderer/svg/css/syntax.hpp"
#include "renderer/svg/style/animation.hpp"
#include "renderer/svg/style/shorthands.hpp"
#include "renderer/svg/style/undrawn.hpp"
#include "renderer/svg/style/variables.hpp"

namespace offstage::renderer::svg {
namespace {

constexpr std::pair<std::string_view, std::string_view> kFontSizeKeywords[] = {
    {"xx-small", "9"},  {"x-small", "10"},     {"small", "13"},    {"medium", "16"},
    {"large", "18"},    {"x-large", "24"},     {"xx-large", "32"}, {"xxx-large", "48"},
    {"larger", "120%"}, {"smaller", "83.333%"}};

// A Style has a member for each of these. Their text is empty unless the element sets them.
constexpr std::array kInheritedAsNumbers{Property::FontSize, Property::FontWeight, Property::Color};

int weightOf(std::string_view value, int inherited) {
  if (isKeyword(value, "bolder")) return inherited < 350 ? 400 : inherited < 550 ? 700 : 900;
  if (isKeyword(value, "lighter")) return inherited < 550 ? 100 : inherited < 750 ? 400 : 700;
  return isKeyword(value, "bold") ? 700 : static_cast<int>(parseNumber(value).value_or(400));
}

bool isDark(const Style& style) {
  const std::string_view scheme = style[Property::ColorScheme];
  return scheme.find("dark") != scheme.npos && scheme.find("light") == scheme.npos;
}

// With each light-dark() replaced by its second colour.
std::string inDarkScheme(std::string_view value) {
  std::string result;
  for (size_t at = value.find("light-dark("); at != value.npos; at = value.find("light-dark(")) {
    Scanner scanner(value.substr(at));
    result.append(value.substr(0, at)).append(splitAt(takeCall(scanner)->arguments, ',').back());
    value = scanner.rest();
  }
  return result.append(value);
}

Style inheritedFrom(const Style& parent) {
  static const Style kInitial;
  Style style = kInitial;
  std::copy_n(parent.values.begin(), kInheritedCount, style.values.begin());
  // The two shifts clear the bits of the properties that are not inherited.
  style.unread =
      parent.unread << (kPropertyCount - kInheritedCount) >> (kPropertyCount - kInheritedCount);
  for (const Property property : kInheritedAsNumbers) style[property] = {};
  std::ranges::copy_if(parent.undrawn, std::back_inserter(style.undrawn), [](const Setting& one) {
    return targetOfUndrawn(one.name) == ActsOn::Text;
  });
  return style;
}

}  // namespace

Styler::Styler(const Markup& markup, Size window, WorkMeter& meter)
    : cascade_(markup, window, meter), window_(window), meter_(meter) {
  for (const Element& element : markup.elements()) {
    if (!isAnimator(element)) continue;
    const std::string_view link = element.link();
    animators_[link.empty() ? element.parent : markup.withId(link.substr(1))].push_back(&element);
  }
  rootFontSize_ = styleInPlace(markup.root()).fontSize;
}

void Styler::set(Property property, std::string_view value, Style& style, const Style& parent) {
  const auto index = static_cast<size_t>(property);
  bool unread = false;
  if (isAmong(value, "inherit initial unset revert revert-layer")) {
    const bool inherits =
        isKeyword(value, "inherit") || (index < kInheritedCount && !isKeyword(value, "initial"));
    value = inherits ? parent[property] : rowOf(property).initial;
    unread = inherits && parent.unread[index];
    if (inherits && std::ranges::count(kInheritedAsNumbers, property) > 0) value = {};
  } else if (const Validity validity = validityOf(property, value); validity != Validity::Valid) {
    if (validity == Validity::Unread) style.unread[index] = true;
    return;
  }
  style.values[index] = value;
  style.unread[index] = unread;
}

void Styler::apply(Setting setting, Style& style, const Style& parent) {
  constexpr double kWorkPerByte = 10;
  if (setting.name.starts_with("--")) return;
  const bool varies = usesVariables(setting.value);
  if (varies) {
    setting.value = substituted(setting.value, style.variables.get(), cascade_).value_or("unset");
  }
  meter_.charge(kWorkPerByte * static_cast<double>(setting.value.size()), kStyling);
  if (const PropertyRow* row = findProperty(setting.name)) {
    // A variable's bad value is found too late to fall back on a weaker setting.
    if (varies) set(row->property, "unset", style, parent);
    set(row->property, setting.value, style, parent);
  } else if (isShorthand(setting.name)) {
    for (Longhand& part : expandShorthand(setting.name, setting.value)) {
      // Most are keywords that are already there, which saves keeping them again.
      const PropertyRow* own = findProperty(part.name);
      const bool isInitial = own != nullptr && own->initial == part.value;
      apply({part.name, isInitial ? own->initial : cascade_.keep(std::move(part.value))}, style,
            parent);
    }
  } else if (targetOfUndrawn(setting.name)) {
    std::erase_if(style.undrawn, [&](const Setting& old) { return old.name == setting.name; });
    if (!changesNothing(setting.name, setting.value)) style.undrawn.push_back(setting);
  }
}

void Styler::resolveFont(Style& style, const Style& parent) const {
  // Both as in Chromium.
  constexpr double kLargestFontSize = 10'000;
  constexpr double kDefaultMonospaceSize = 13;
  std::string_view size = style[Property::FontSize];
  style.fontSize = parent.fontSize;
  if (!size.empty()) {
    for (const auto& [keyword, length] : kFontSizeKeywords) {
      if (isKeyword(size, keyword)) size = length;
    }
    const double pixels = parseLength(size, basisOf(parent, parent.fontSize)).value_or(0);
    style.fontSize = std::clamp(pixels, 0.0, kLargestFontSize);
  }
  style.hasDefaultSize = style[Property::FontSize].empty() ? parent.hasDefaultSize
                                                           : style.is(Property::FontSize, "medium");
  if (style.hasDefaultSize) {
    style.fontSize =
        style.is(Property::FontFamily, "monospace") ? kDefaultMonospaceSize : kDefaultFontSize;
  }
  const std::string_view weight = style[Property::FontWeight];
  style.fontWeight = weight.empty() ? parent.fontWeight : weightOf(weight, parent.fontWeight);
}

void Styler::resolveDecorations(Style& style, const Style& parent) {
  style.lines = parent.lines;
  if (style[Property::TextDecoration] == "none") return;
  for (const std::string_view word : wordsOf(style[Property::TextDecoration])) {
    for (size_t i = 0; i < kDecorationLines.size(); ++i) {
      if (isKeyword(word, kDecorationLines[i])) style.lines.set(i);
    }
    if (isAmong(word, "wavy dotted dashed double"))
      apply({"text-decoration-style", word}, style, parent);
  }
}

void Styler::resolveColors(Style& style, const Style& parent) {
  if (isDark(style)) {
    for (std::string_view& value : style.values) {
      if (value.find("light-dark(") != value.npos) value = cascade_.keep(inDarkScheme(value));
    }
  }
  style.currentColor = parent.currentColor;
  if (!style[Property::Color].empty()) style.currentColor = style.color(Property::Color);
}

// A length in ems is inherited in pixels.
void Styler::resolveEms(Style& style) {
  for (const Property property : {Property::StrokeWidth, Property::StrokeDashoffset,
                                  Property::LetterSpacing, Property::WordSpacing}) {
    std::string_view& value = style[property];
    if (!value.ends_with("em")) continue;
    value = cascade_.keep(fmt::format("{}", parseLength(value, basisOf(style, 0)).value_or(0)));
  }
}

Style Styler::styleOf(const Element& element, const Style& parent) {
  Style style = inheritedFrom(parent);
  const Settings settings = cascade_.settingsOf(element);
  style.variables = withVariables(settings, parent.variables, cascade_);
  for (const Setting& setting : settings) apply(setting, style, parent);

  const auto found = animators_.find(&element);
  std::span<const Element* const> animators;
  if (found != animators_.end()) animators = found->second;
  const StillFrame still = stillFrameOf(element, style, animators, cascade_);
  for (const Setting& setting : still.settled) apply(setting, style, parent);
  style.moves = still.moves;
  resolveFont(style, parent);
  resolveDecorations(style, parent);
  resolveColors(style, parent);
  resolveEms(style);

  // Whatever uses the style reads its values again, the inherited ones too.
  constexpr double kWorkPerAnimator = 2000;
  double work = kWorkPerAnimator * static_cast<double>(animators.size());
  for (const std::string_view value : style.values) work += 2 * static_cast<double>(value.size());
  meter_.charge(work, kStyling);
  return style;
}

const Style& Styler::styleInPlace(const Element& element) {
  if (const auto known = inPlace_.find(&element); known != inPlace_.end()) return known->second;
  constexpr double kWorkPerKeptStyle = 10'000;
  meter_.charge(kWorkPerKeptStyle, kStyling);
  Style style =
      styleOf(element, element.parent != nullptr ? styleInPlace(*element.parent) : Style());
  return inPlace_.emplace(&element, std::move(style)).first->second;
}

}  // namespace offstage::renderer::svg
