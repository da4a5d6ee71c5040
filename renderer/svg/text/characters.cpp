#include "renderer/svg/text/characters.hpp"

#include <unicode/locid.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

namespace offstage::renderer::svg {
namespace {

class CharacterCollector {
 public:
  CharacterCollector(Styler& styler, const FindTrack& findTrack, WorkMeter& meter)
      : styler_(styler), findTrack_(findTrack), meter_(meter) {}

  TextContent collect(const Element& text, const Style& style, Size viewport) && {
    add(content_.spans.emplace_back(TextSpan{&text, style}));
    if (endsInSpace_ && !content_.characters.empty()) content_.characters.pop_back();
    for (TextSpan& span : content_.spans) {
      span.end = std::min(span.end, content_.characters.size());
      span.begin = std::min(span.begin, span.end);
      place(span, viewport);
    }
    return std::move(content_);
  }

 private:
  void add(TextSpan& span) {
    span.begin = content_.characters.size();
    for (const Element* child : span.element->children) {
      meter_.charge(kWorkPerCharacter, kSettingText);
      if (child->isText()) addCharacters(child->text, span);
      const bool onPath = child->is("textPath") && !span.track;
      if (!child->is("tspan") && !child->is("a") && !onPath) continue;
      meter_.charge(kWorkPerSpan, kSettingText);
      TextSpan inner{child, styler_.styleOf(*child, span.style), &span, span.track};
      if (inner.style.is(Property::Display, "none")) continue;
      if (onPath) inner.track = findTrack_(*child, inner.style);
      if (!onPath || inner.track) add(content_.spans.emplace_back(std::move(inner)));
    }
    span.end = content_.characters.size();
  }

  void addCharacters(std::string_view text, const TextSpan& span) {
    meter_.charge(kWorkPerCharacter * static_cast<double>(text.size()), kSettingText);
    const bool keepsSpaces =
        span.style.is(Property::WhiteSpace, "pre pre-wrap break-spaces preserve");
    const bool capitalizes = span.style.is(Property::TextTransform, "capitalize");
    auto utf16 = icu::UnicodeString::fromUTF8({text.data(), static_cast<int>(text.size())});
    if (span.style.is(Property::TextTransform, "uppercase")) utf16.toUpper(icu::Locale::getRoot());
    if (span.style.is(Property::TextTransform, "lowercase")) utf16.toLower(icu::Locale::getRoot());
    std::vector<Character>& characters = content_.characters;
    for (int at = 0; at < utf16.length(); at = utf16.moveIndex32(at, 1)) {
      char32_t code = utf16.char32At(at);
      if (code == '\n' || code == '\t' || code == '\r') code = ' ';
      const bool collapses = code == ' ' && !keepsSpaces;
      if (collapses && (endsInSpace_ || characters.empty())) continue;
      if (capitalizes && (characters.empty() || characters.back().code == ' '))
        code = u_totitle(code);
      characters.push_back({code, &span});
      endsInSpace_ = collapses;
    }
  }

  void place(TextSpan& span, Size viewport) {
    const Element& element = *span.element;
    const std::span characters(content_.characters.data() + span.begin, span.end - span.begin);
    const auto handOut = [&](const char* name, double whole, const auto& give) {
      const std::string_view list = element.is("textPath") ? "" : element[name];
      meter_.charge(50 * static_cast<double>(list.size()), kSettingText);
      const std::vector<double> values =
          parseLengths(list, styler_.basisOf(span.style, whole)).value_or(std::vector<double>{});
      for (size_t i = 0; i < std::min(values.size(), characters.size()); ++i) {
        give(characters[i], values[i]);
      }
    };
    handOut("x", viewport.width, [](Character& c, double value) { c.x = value; });
    handOut("y", viewport.height, [](Character& c, double value) { c.y = value; });
    handOut("dx", viewport.width, [](Character& c, double value) { c.shift.x = value; });
    handOut("dy", viewport.height, [](Character& c, double value) { c.shift.y = value; });
    const std::vector<double> angles = leadingNumbers(element["rotate"]);
    for (size_t i = 0; i < characters.size() && !angles.empty(); ++i) {
      characters[i].rotation = angles[std::min(i, angles.size() - 1)];
    }
    span.length = parseLength(element["textLength"], styler_.basisOf(span.style, viewport.width));
    if (span.length <= 0) span.length.reset();
  }

  Styler& styler_;
  const FindTrack& findTrack_;
  WorkMeter& meter_;
  TextContent content_;
  bool endsInSpace_ = false;
};

}  // namespace

TextContent contentOf(const Element& text, const Style& style, Size viewport, Styler& styler,
                      const FindTrack& findTrack, WorkMeter& meter) {
  return CharacterCollector(styler, findTrack, meter).collect(text, style, viewport);
}

}  // namespace offstage::renderer::svg
