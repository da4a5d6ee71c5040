#include "renderer/svg/text/html_label.hpp"

#include <unicode/unistr.h>

#include "renderer/svg/css/syntax.hpp"

namespace offstage::renderer::svg {
namespace {

// In ems. The first is Mermaid's, and the second is a guess that errs on the narrow side.
constexpr double kLabelLineHeight = 1.5;
constexpr double kLabelLetterWidth = 0.45;

Style asHtmlText(Style style) {
  style[Property::Fill] = "currentColor";
  style[Property::FillOpacity] = "1";
  style[Property::Stroke] = "none";
  style[Property::TextAnchor] = "middle";
  style[Property::DominantBaseline] = "central";
  return style;
}

class LabelCollector {
 public:
  LabelCollector(const Rect& box, Styler& styler, WorkMeter& meter)
      : box_(box), styler_(styler), meter_(meter) {}

  TextContent collect(const Element& element, const Style& style) && {
    add(content_.spans.emplace_back(TextSpan{&element, asHtmlText(style)}));
    if (starts_.empty()) return {};
    const double size = content_.characters.front().span->style.fontSize;
    const double step = box_.height() / static_cast<double>(starts_.size());
    if (step < size / 2 || step > 2 * kLabelLineHeight * size) return {};
    for (size_t line = 0; line < starts_.size(); ++line) {
      Character& first = content_.characters[starts_[line]];
      first.x = (box_.left + box_.right) / 2;
      first.y = box_.top + step * (static_cast<double>(line) + 0.5);
    }
    return std::move(content_);
  }

 private:
  void add(const TextSpan& span) {
    for (const Element* child : span.element->children) {
      meter_.charge(kWorkPerSpan + kWorkPerCharacter * static_cast<double>(child->text.size()),
                    kSettingText);
      if (child->isText()) addWords(child->text, span);
      if (child->isText() || child->inSvg || isAmong(child->name, "style script")) continue;
      Style style = asHtmlText(styler_.styleOf(*child, span.style));
      if (style.is(Property::Display, "none")) continue;
      if (isAmong(child->name, "b strong")) style.fontWeight = 700;
      if (isAmong(child->name, "i em")) style[Property::FontStyle] = "italic";
      const bool isBlock = isAmong(child->name, "br div p li tr h1 h2 h3");
      breaks_ |= isBlock;
      add(content_.spans.emplace_back(TextSpan{child, std::move(style), &span}));
      breaks_ |= isBlock;
    }
  }

  void addWords(std::string_view text, const TextSpan& span) {
    std::vector<Character>& characters = content_.characters;
    for (Scanner scanner(text); !scanner.atEnd();) {
      const std::string_view word = scanner.takeUntil(kSpaces);
      const auto utf16 = icu::UnicodeString::fromUTF8({word.data(), static_cast<int>(word.size())});
      if (word.empty()) {
        scanner.skipSpaces();
        spaced_ = true;
        continue;
      }
      if (spaced_ && !breaks_ && !span.style.is(Property::WhiteSpace, "nowrap pre")) {
        const auto letters =
            static_cast<double>(characters.size() - starts_.back() + 1 + utf16.length());
        breaks_ = letters * kLabelLetterWidth * span.style.fontSize > box_.width();
      }
      if (breaks_) starts_.push_back(characters.size());
      if (spaced_ && !breaks_) characters.push_back({U' ', &span});
      breaks_ = spaced_ = false;
      for (int at = 0; at < utf16.length(); at = utf16.moveIndex32(at, 1)) {
        characters.push_back({static_cast<char32_t>(utf16.char32At(at)), &span});
      }
    }
  }

  Rect box_;
  Styler& styler_;
  WorkMeter& meter_;
  TextContent content_;
  std::vector<size_t> starts_;  // Of the lines.
  bool breaks_ = true;
  bool spaced_ = false;
};

}  // namespace

TextContent labelOf(const Element& foreignObject, const Style& style, const Rect& box,
                    Styler& styler, WorkMeter& meter) {
  return LabelCollector(box, styler, meter).collect(foreignObject, style);
}

}  // namespace offstage::renderer::svg
