#include <freetype/freetype.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include "tests/renderer/text/text_fixture.hpp"
#include "tests/strings.hpp"

namespace offstage {
namespace {

class Fonts : public TextFixture {
 protected:
  TextLayout letterAt(int weight, FontStyle style = FontStyle::Normal) {
    Text text = boxes("a");
    text.spans[0].weight = weight;
    text.spans[0].fontStyle = style;
    return layout(text);
  }

  TextLayout inFamilies(std::vector<std::string_view> families, std::string_view word = "Hamburg") {
    Text text = noto(word);
    text.spans[0].families = std::move(families);
    return layout(text);
  }

  Error refusalOf(const std::string& bytes) {
    addFont(bytes);
    return errorOf([&] { typesetter.open({}, fonts.back().file, {}); });
  }
};

TEST_F(Fonts, EveryContainerGivesTheSameGlyphs) {
  const BoxFont font{.advance = 600};
  for (const std::string& bytes : {font.ttf(), font.woff(), font.woff2(), collectionOf({font})}) {
    SCOPED_TRACE(bytes.substr(0, 4));
    fonts.clear();
    addFont(bytes);
    const TextLayout result = layout(boxes("ab c"));
    EXPECT_THAT(xsOf(result), ElementsAre(0, 6, 17));
    EXPECT_NEAR(result.inkBounds.top, 1, 1e-3);
    EXPECT_NEAR(result.inkBounds.right, 23, 1e-3);
    EXPECT_THAT(result.warnings, IsEmpty());
  }
}

TEST_F(Fonts, CollectionGivesTheDeclaredFamilyOrElseItsFirst) {
  addFont(collectionOf({{.family = "First", .advance = 300},
                        {.family = "Box", .advance = 600},
                        {.family = "Box", .advance = 900, .weight = 700}}));
  EXPECT_DOUBLE_EQ(letterAt(400).size.width, 6);
  EXPECT_DOUBLE_EQ(letterAt(700).size.width, 9);
  fonts[0].declaration.family = "Alias";
  EXPECT_DOUBLE_EQ(inFamilies({"Alias"}, "a").size.width, 300);
}

TEST_F(Fonts, WeightsMatchAsInCss) {
  for (const int weight : {200, 350, 500, 600, 900}) {
    addFont(BoxFont{.advance = weight, .weight = weight}.ttf());
  }
  const std::vector<std::pair<int, int>> choices{{100, 200}, {340, 200}, {400, 500}, {500, 500},
                                                 {510, 600}, {650, 900}, {1000, 900}};
  for (const auto& [wanted, chosen] : choices) {
    EXPECT_NEAR(letterAt(wanted).size.width * 100, chosen, 1e-6) << wanted;
  }
  fonts.erase(fonts.begin() + 2);
  EXPECT_NEAR(letterAt(490).size.width * 100, 350, 1e-6);
}

TEST_F(Fonts, DeclaredWeightAndStyleOverrideTheFile) {
  addFont(BoxFont{.advance = 400}.ttf());
  addFont(BoxFont{.advance = 700}.ttf(), {.family = "box", .weight = 700});
  addFont(BoxFont{.advance = 500}.ttf(), {.family = "BOX", .style = FontStyle::Italic});
  EXPECT_NEAR(letterAt(400).inkBounds.width(), 4, 1e-3);
  EXPECT_NEAR(letterAt(700).inkBounds.width(), 7, 1e-3);
  EXPECT_NEAR(letterAt(400, FontStyle::Italic).inkBounds.width(), 5, 1e-3);
}

TEST_F(Fonts, StyleCountsBeforeWeight) {
  addFont(BoxFont{.advance = 700, .weight = 700}.ttf());
  addFont(BoxFont{.advance = 500, .italic = true}.ttf());
  EXPECT_DOUBLE_EQ(letterAt(700, FontStyle::Italic).size.width, 5);
}

TEST_F(Fonts, MissingBoldAndItalicAreImitatedWithTheSameAdvance) {
  addFont(BoxFont{}.ttf());
  EXPECT_NEAR(letterAt(500).inkBounds.width(), 10, 1e-3);
  const TextLayout bold = letterAt(600);
  EXPECT_DOUBLE_EQ(bold.size.width, 10);
  EXPECT_NEAR(bold.inkBounds.left, -10.0 / 64, 1e-3);
  EXPECT_NEAR(bold.inkBounds.right, 10 + 10.0 / 64, 1e-3);
  const TextLayout italic = letterAt(400, FontStyle::Italic);
  EXPECT_NEAR(italic.inkBounds.left, 0, 1e-3);
  EXPECT_NEAR(italic.inkBounds.right, 10 + 7.0 / 4, 1e-3);
  EXPECT_NE(digestOfGlyph(bold.glyphs[0]), digestOfGlyph(italic.glyphs[0]));
}

TEST_F(Fonts, VariableFontFollowsTheWeightUnlessOneIsDeclared) {
  addFont(BoxFont{.variable = true}.woff2());
  const TextLayout regular = letterAt(100);
  const TextLayout medium = letterAt(650);
  EXPECT_DOUBLE_EQ(regular.size.width, 10);
  EXPECT_DOUBLE_EQ(medium.size.width, 12.5);
  EXPECT_NEAR(medium.inkBounds.width(), 12.5, 1e-3);
  EXPECT_NEAR(letterAt(1000).inkBounds.width(), 15, 1e-3);
  // The faces share a font, which the last layout left at another weight.
  EXPECT_NEAR(glyphOutline(regular.glyphs[0]).points[2].x, 10, 1e-3);
  EXPECT_NEAR(glyphOutline(medium.glyphs[0]).points[2].x, 12.5, 1e-3);
  fonts[0].declaration.weight = 900;
  EXPECT_DOUBLE_EQ(letterAt(400).size.width, 15);
}

TEST_F(Fonts, FilesOfOneFamilyShareOutTheAlphabet) {
  addFont(BoxFont{.letters = U"b", .advance = 900}.ttf(), {"Other"});
  addFont(BoxFont{.letters = U"a", .advance = 200}.ttf());
  addFont(BoxFont{.letters = U"b", .advance = 300}.ttf());
  EXPECT_THAT(xsOf(layout(boxes("aba"))), ElementsAre(0, 2, 5));
}

TEST_F(Fonts, FallbackGoesToNamedFamiliesThenTheDocumentThenNoto) {
  addFont(BoxFont{.letters = U"abc", .advance = 300}.ttf(), {"Unnamed"});
  addFont(BoxFont{.letters = U"ab", .advance = 200}.ttf(), {"Second"});
  addFont(BoxFont{.letters = U"a", .advance = 100}.ttf());
  const TextLayout result = inFamilies({"Box", "Second"}, "abcd");
  EXPECT_THAT(xsOf(result), ElementsAre(0, 100, 300, 600));
  EXPECT_EQ(result.glyphs[3].index, shapeDirectly("NotoSans-Regular.ttf", "d").indices[0]);
}

TEST_F(Fonts, InstalledFontIsFoundByNameButIsNoFallback) {
  // Noto Sans Tamil Supplement is installed with the rest of Noto, but is not on the list.
  const std::string fraction = "\U00011FC0";
  const TextLayout named = inFamilies({"noto sans tamil supplement"}, fraction);
  EXPECT_EQ(indicesOf(named),
            shapeDirectly("NotoSansTamilSupplement-Regular.ttf", fraction).indices);
  EXPECT_THAT(named.warnings, IsEmpty());
  EXPECT_THAT(warningsOf(layout(noto(fraction))), ElementsAre(WarningCode::MissingGlyph));
}

TEST_F(Fonts, GenericNamesAreNoto) {
  for (const auto& [name, file] : {std::pair{"sans-serif", "NotoSans-Regular.ttf"},
                                   {"serif", "NotoSerif-Regular.ttf"},
                                   {"monospace", "NotoSansMono-Regular.ttf"}}) {
    EXPECT_EQ(xsOf(inFamilies({name})), shapeDirectly(file, "Hamburg").xs) << name;
  }
}

TEST_F(Fonts, UnknownFamilyWarnsAndGivesWayToTheNext) {
  const TextLayout result = inFamilies({"No Such Font", "serif", "Never Needed"});
  EXPECT_EQ(xsOf(result), shapeDirectly("NotoSerif-Regular.ttf", "Hamburg").xs);
  ASSERT_THAT(warningsOf(result), ElementsAre(WarningCode::UnknownFont));
  EXPECT_THAT(result.warnings[0].detail, HasSubstr("No Such Font"));
  EXPECT_THAT(result.warnings[0].detail, testing::Not(HasSubstr("Never Needed")));
  EXPECT_EQ(xsOf(inFamilies({"No Such Font"})), xsOf(inFamilies({})));
}

TEST_F(Fonts, FamiliesListedAsInCssGetAHint) {
  EXPECT_THAT(inFamilies({"Inter, serif"}).warnings.at(0).detail, HasSubstr("as an array"));
}

TEST_F(Fonts, MissingGlyphsWarnOnceAndAreNamed) {
  const TextLayout result = layout(noto("a\u0378\u0379\u0378"));
  EXPECT_EQ(result.glyphs.size(), 4);
  ASSERT_THAT(warningsOf(result), ElementsAre(WarningCode::MissingGlyph));
  EXPECT_THAT(result.warnings[0].detail, testing::ContainsRegex("U\\+0378[^U]*U\\+0379[^U]*$"));
}

TEST_F(Fonts, NoIgnorableCharacterIsABoxWithoutAWarning) {
  for (char32_t c = 0; c <= 0xE0200; ++c) {
    if (!u_hasBinaryProperty(c, UCHAR_DEFAULT_IGNORABLE_CODE_POINT)) continue;
    std::string text = "a";
    icu::UnicodeString(static_cast<UChar32>(c)).toUTF8String(text);
    const TextLayout result = layout(noto(text));
    const bool hasBox = std::ranges::count(indicesOf(result), 0) > 0;
    EXPECT_EQ(hasBox, !result.warnings.empty()) << std::hex << static_cast<uint32_t>(c);
  }
  EXPECT_THAT(layout(noto("a\u3164b")).warnings, IsEmpty());
}

TEST_F(Fonts, LayeredColorGlyphIsAPicture) {
  addFont(BoxFont{.red = true}.ttf());
  const TextLayout result = layout(boxes("a"));
  ASSERT_TRUE(isPicture(result.glyphs.at(0)));
  const GlyphPicture picture = glyphPicture(result.glyphs[0]);
  const PremultipliedImage image = picture.read();
  const uint8_t* middle = image.at(image.width / 2, image.height / 2);
  EXPECT_THAT(std::vector(middle, middle + 4), ElementsAre(255, 0, 0, 255));
  EXPECT_NEAR(picture.bounds.top, -7, 0.05);
  EXPECT_NEAR(picture.bounds.right, 10, 0.05);
}

TEST_F(Fonts, OutlinesHaveTheExtentThatFreeTypeReports) {
  FT_Library library = nullptr;
  ASSERT_EQ(FT_Init_FreeType(&library), 0);
  for (const auto& [file, letter] :
       {std::pair{"NotoSans-Regular.ttf", "g"}, {"NotoSansCJK-Regular.ttc", "の"}}) {
    const TextLayout result = layout(noto(letter));
    FT_Face face = nullptr;
    ASSERT_EQ(FT_New_Face(library, notoPath(file).c_str(), 0, &face), 0);
    ASSERT_EQ(FT_Load_Glyph(face, result.glyphs.at(0).index, FT_LOAD_NO_SCALE), 0);
    const FT_Glyph_Metrics& expected = face->glyph->metrics;
    const Path outline = glyphOutline(result.glyphs[0]);
    EXPECT_NEAR(std::ranges::min(outline.points, {}, &Vec2::x).x, expected.horiBearingX, 0.1);
    EXPECT_NEAR(std::ranges::min(outline.points, {}, &Vec2::y).y, -expected.horiBearingY, 0.1);
    EXPECT_NEAR(result.inkBounds.height(), expected.height, 0.1);
  }
  FT_Done_FreeType(library);
}

TEST_F(Fonts, GlyphsOutliveTheirTypesetterAndFile) {
  addFont(BoxFont{}.ttf());
  WorkMeter work(1'000'000);
  const TextLayout result = Typesetter().layout(boxes("a"), {}, {}, fonts, work);
  fonts.clear();
  EXPECT_NEAR(glyphOutline(result.glyphs.at(0)).points.at(2).y, -7, 1e-3);
}

TEST_F(Fonts, OtherFilesAreRefusedByName) {
  for (const char* bytes : {"", "<!DOCTYPE html>"}) {
    const Error error = refusalOf(bytes);
    EXPECT_EQ(error.code, ErrorCode::UnsupportedFormat);
    EXPECT_THAT(error.detail, HasSubstr("mine.ttf"));
  }
}

TEST_F(Fonts, FilesCutShortAreRefused) {
  const std::string real = contentsOf(notoPath("NotoSans-Regular.ttf"));
  for (const std::string& bytes : {real, BoxFont{}.ttf(), BoxFont{}.woff(), BoxFont{}.woff2()}) {
    for (size_t tenths = 1; tenths < 10; ++tenths) {
      EXPECT_EQ(refusalOf(bytes.substr(0, bytes.size() * tenths / 10)).code,
                ErrorCode::InvalidAsset)
          << tenths << " tenths of " << bytes.size();
    }
  }
}

TEST_F(Fonts, HugeWoffIsRefusedBeforeItIsUnpacked) {
  EXPECT_EQ(refusalOf(BoxFont{}.woff().replace(16, 1, "\x7F")).code, ErrorCode::LimitExceeded);
}

}  // namespace
}  // namespace offstage
