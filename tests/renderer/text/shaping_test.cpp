#include "tests/renderer/text/text_fixture.hpp"

namespace offstage {
namespace {

class Shaping : public TextFixture {
 protected:
  // The span of each glyph, from left to right, when each piece is a span.
  std::vector<uint32_t> visualOrder(const std::vector<std::string_view>& pieces,
                                    TextDirection direction = TextDirection::Auto) {
    Text text{.direction = direction};
    for (const std::string_view piece : pieces) text.spans.push_back(span(piece));
    std::vector<uint32_t> order;
    for (const PlacedGlyph& glyph : layout(text).glyphs) order.push_back(glyph.span);
    return order;
  }

  bool isOnePicture(std::string_view characters) {
    const TextLayout result = layout(noto(characters));
    EXPECT_THAT(result.warnings, IsEmpty()) << characters;
    return result.glyphs.size() == 1 && isPicture(result.glyphs[0]);
  }
};

TEST_F(Shaping, EachScriptMatchesHarfBuzzOnItsNotoFont) {
  for (const auto& [file, word] : {std::pair{"NotoSans-Regular.ttf", "AVATAR,office"},
                                   {"NotoSans-Regular.ttf", "Привет"},
                                   {"NotoSansArabic-Regular.ttf", "السَّلام"},
                                   {"NotoSansHebrew-Regular.ttf", "שָׁלוֹם"},
                                   {"NotoSansDevanagari-Regular.ttf", "क्षत्रियहिन्दी"},
                                   {"NotoSansTamil-Regular.ttf", "கொண்டு"},
                                   {"NotoSansThai-Regular.ttf", "น้ำที่"},
                                   {"NotoSansOlChiki-Regular.ttf", "ᱥᱟᱱ"},
                                   {"NotoSansCJK-Regular.ttc", "日本語です"}}) {
    SCOPED_TRACE(word);
    const ReferenceShaping expected = shapeDirectly(file, word);
    const TextLayout result = layout(noto(word));
    EXPECT_EQ(indicesOf(result), expected.indices);
    EXPECT_EQ(xsOf(result), expected.xs);
    EXPECT_NEAR(result.size.width, expected.width, 1e-6);
    EXPECT_THAT(result.warnings, IsEmpty());
  }
}

TEST_F(Shaping, AdvancesAreNotRoundedAtSmallSizes) {
  EXPECT_NEAR(layout({.spans = {span("Revenue", 11)}}).size.width,
              shapeDirectly("NotoSans-Regular.ttf", "Revenue").width * 0.011, 1e-9);
}

TEST_F(Shaping, CommonSignsHaveGlyphs) {
  EXPECT_THAT(layout(noto("→ ≤ ∑ ✓ ★ ▲ ─ ① ， ฿ ₹ । ، 𝄞 ⠿ \u202F\u3000\u2060")).warnings,
              IsEmpty());
}

TEST_F(Shaping, DecomposedLetterUsesTheComposedGlyph) {
  addFont(BoxFont{.letters = U"eé"}.ttf());
  EXPECT_THAT(indicesOf(layout(boxes("e\u0301"))), ElementsAre(2));
}

TEST_F(Shaping, KerningAndJoiningCrossSpans) {
  EXPECT_EQ(xsOf(layout({.spans = {span("A", 1000), span(""), span("V", 1000)}})),
            shapeDirectly("NotoSans-Regular.ttf", "AV").xs);
  EXPECT_EQ(indicesOf(layout({.spans = {span("مرح"), span("با", 20)}})),
            shapeDirectly("NotoSansArabic-Regular.ttf", "مرحبا").indices);
}

TEST_F(Shaping, LigatureDoesNotSwallowAnotherSpan) {
  EXPECT_THAT(visualOrder({"fi"}), ElementsAre(0));
  EXPECT_THAT(visualOrder({"f", "i"}), ElementsAre(0, 1));
}

TEST_F(Shaping, LetterSpacingFollowsEachClusterAndPartsLigatures) {
  Text text = noto("fiq\u0301");
  text.spans[0].letterSpacing = 100;
  const TextLayout result = layout(text);
  double width = 0;
  for (const char* letter : {"f", "i", "q"}) {
    width += shapeDirectly("NotoSans-Regular.ttf", letter).width + 100;
  }
  EXPECT_EQ(result.glyphs.size(), 4);
  EXPECT_NEAR(result.size.width, width, 1e-6);
}

TEST_F(Shaping, LetterSpacingLeavesCursiveWordsWhole) {
  Text text = noto("مرحبا");
  text.spans[0].letterSpacing = 100;
  EXPECT_EQ(xsOf(layout(text)), shapeDirectly("NotoSansArabic-Regular.ttf", "مرحبا").xs);
}

TEST_F(Shaping, BidiOrdersRunsByTheParagraphDirection) {
  EXPECT_THAT(visualOrder({"a", "א", "ב", "!"}), ElementsAre(0, 2, 1, 3));
  EXPECT_THAT(visualOrder({"א", "1", "2", "!"}), ElementsAre(3, 1, 2, 0));
  EXPECT_THAT(visualOrder({"א", "a"}, TextDirection::LeftToRight), ElementsAre(0, 1));
  EXPECT_THAT(visualOrder({"a", "b", "!"}, TextDirection::RightToLeft), ElementsAre(2, 0, 1));
  EXPECT_THAT(visualOrder({"א", "!\n", "a", "!"}), ElementsAre(1, 0, 2, 3));
}

TEST_F(Shaping, BracketsAreMirroredRightToLeft) {
  EXPECT_EQ(layout(noto("א(")).glyphs.at(0).index,
            shapeDirectly("NotoSans-Regular.ttf", ")").indices[0]);
}

TEST_F(Shaping, LanguagePicksLetterForms) {
  const auto inLanguage = [&](const char* word, const char* language) {
    Text text = noto(word);
    text.spans[0].lang = language;
    return indicesOf(layout(text));
  };
  EXPECT_NE(inLanguage("骨", "ja"), inLanguage("骨", "zh"));
  for (const char* language : {"ja", "ko", "zh-CN", "zh-TW", "zh-HK"}) {
    EXPECT_EQ(inLanguage("骨直", language),
              shapeDirectly("NotoSansCJK-Regular.ttc", "骨直", language).indices)
        << language;
  }
  EXPECT_EQ(inLanguage("骨の", "")[0], inLanguage("骨", "ja")[0]);
  EXPECT_NE(inLanguage("б", "sr"), inLanguage("б", "ru"));
  EXPECT_EQ(inLanguage("б", "SR_rs"), shapeDirectly("NotoSans-Regular.ttf", "б", "sr").indices);
}

TEST_F(Shaping, EmojiSequencesAreOnePicture) {
  for (const char* emoji :
       {"😀", "👍🏽", "☝🏽", "👩\u200D👩\u200D👧", "🇯🇵", "1\uFE0F\u20E3", "❤\uFE0F"}) {
    EXPECT_TRUE(isOnePicture(emoji)) << emoji;
  }
  for (const char* sign : {"1", "©", "❤", "⌚\uFE0E"}) EXPECT_FALSE(isOnePicture(sign)) << sign;
}

TEST_F(Shaping, EmojiPictureHasItsColorAndLiesInTheInkBounds) {
  const TextLayout result = layout(noto("🟥"));
  const PlacedGlyph& glyph = result.glyphs.at(0);
  const GlyphPicture picture = glyphPicture(glyph);
  const PremultipliedImage image = picture.read();
  const uint8_t* middle = image.at(image.width / 2, image.height / 2);
  EXPECT_GT(middle[0], 2 * middle[2]);
  EXPECT_EQ(middle[3], 255);
  EXPECT_EQ(picture.bounds.moved(glyph.origin.x, glyph.origin.y), result.inkBounds);
  EXPECT_NEAR(picture.bounds.width(), result.size.width, 10);
  EXPECT_THAT(glyphOutline(glyph).verbs, IsEmpty());
}

TEST_F(Shaping, InvisibleCharactersTakeNoRoom) {
  addFont(BoxFont{}.ttf());
  const TextLayout result = layout(boxes("\uFEFFa\u200B\u00AD\x01\u200Eb"));
  EXPECT_THAT(xsOf(result), ElementsAre(0, 10));
  EXPECT_THAT(result.warnings, IsEmpty());
}

TEST_F(Shaping, GlyphDigestIgnoresPlaceAndSpanButNotSize) {
  const TextLayout result = layout({.spans = {span("a"), span("ab"), span("a", 11)}});
  EXPECT_EQ(digestOfGlyph(result.glyphs[0]), digestOfGlyph(result.glyphs[1]));
  EXPECT_NE(digestOfGlyph(result.glyphs[0]), digestOfGlyph(result.glyphs[2]));
  EXPECT_NE(digestOfGlyph(result.glyphs[0]), digestOfGlyph(result.glyphs[3]));
}

TEST_F(Shaping, WorkIsChargedOnEveryLayout) {
  const std::string letters(10'000, 'a');
  EXPECT_EQ(layout(noto(letters)).glyphs.size(), letters.size());
  WorkMeter little(100'000);
  EXPECT_EQ(errorOf([&] { typesetter.layout(noto(letters), {}, {}, {}, little); }).code,
            ErrorCode::LimitExceeded);
}

TEST_F(Shaping, ManyBracketsAreLaidOut) {
  EXPECT_EQ(layout(noto("א" + std::string(100'000, '(') + std::string(100'000, ']'))).glyphs.size(),
            200'001);
}

TEST_F(Shaping, TextThatWouldTakeTooLongIsRefused) {
  std::string marks = "a";
  for (int i = 0; i < 300; ++i) marks += "\u0301";
  for (const std::string& text : {marks, std::string(3 << 20, 'a')}) {
    EXPECT_EQ(errorOf([&] { layout(noto(text)); }).code, ErrorCode::LimitExceeded);
  }
}

}  // namespace
}  // namespace offstage
