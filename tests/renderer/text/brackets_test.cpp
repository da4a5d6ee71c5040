#include "renderer/text/lines/brackets.hpp"

#include <unicode/ubidi.h>

#include <random>

#include "renderer/text/fonts/faces/handle.hpp"
#include "tests/renderer/text/text_fixture.hpp"

namespace offstage {
namespace {

std::vector<UBiDiLevel> bidiLevelsOf(std::u16string_view text, UBiDiLevel paragraph) {
  const Handle<UBiDi, ubidi_close> bidi(ubidi_open());
  UErrorCode status = U_ZERO_ERROR;
  ubidi_setPara(bidi.get(), text.data(), text.size(), paragraph, nullptr, &status);
  const UBiDiLevel* levels = ubidi_getLevels(bidi.get(), &status);
  return {levels, levels + text.size()};
}

std::u16string repeatedUnits(std::u16string_view part, int count) {
  std::u16string text;
  for (int i = 0; i < count; ++i) text += part;
  return text;
}

TEST(Brackets, ThoseWithoutAPartnerGoAndNoLevelChanges) {
  constexpr std::u16string_view kAlphabet = u"(([)]]\u2329\u3009aaאא1 \u2067\u2069\u2069";
  std::mt19937 random(1);
  for (int round = 0; round < 500; ++round) {
    std::u16string text(130, u'{');
    for (int i = 0; i < 40; ++i) text += kAlphabet[random() % kAlphabet.size()];
    const std::u16string simpler = withFewOpenBrackets(text);
    ASSERT_EQ(simpler.find(u'{'), simpler.npos);
    ASSERT_EQ(bidiLevelsOf(simpler, round % 2), bidiLevelsOf(text, round % 2)) << round;
  }
}

TEST(Brackets, FewStayOpenWhateverTheText) {
  const auto opened = [](const std::u16string& text) {
    return std::ranges::count(withFewOpenBrackets(text), u'(');
  };
  EXPECT_EQ(opened(repeatedUnits(u"(א[a", 1000)), 0);
  EXPECT_EQ(opened(repeatedUnits(u"(\u2066a)\u2069", 1000)), 0);
  EXPECT_EQ(opened(repeatedUnits(u"(a", 1000) + repeatedUnits(u")", 1000)), 129);
  EXPECT_EQ(opened(u"(" + repeatedUnits(u"(a)", 1000) + u")"), 1000);
}

}  // namespace
}  // namespace offstage
