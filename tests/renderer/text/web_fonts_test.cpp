#include <unicode/normalizer2.h>

#include <numeric>

#include "renderer/text/fonts/faces/face.hpp"
#include "tests/renderer/text/font_bytes.hpp"
#include "tests/renderer/text/text_fixture.hpp"

namespace offstage {
namespace {

class WebFonts : public TextFixture {
 protected:
  // Calls `check` with the files declared in each order.
  void inEveryOrder(const std::vector<BoxFont>& files, const std::function<void()>& check) {
    std::vector<size_t> order(files.size());
    std::iota(order.begin(), order.end(), 0);
    do {
      SCOPED_TRACE(testing::PrintToString(order));
      fonts.clear();
      for (const size_t i : order) addFont(files[i].woff2());
      check();
    } while (std::ranges::next_permutation(order).found);
  }

  // The width of each glyph's box, which tells its file.
  std::vector<int> widthsOf(std::string_view text) {
    const TextLayout result = layout(boxes(text));
    EXPECT_THAT(result.warnings, IsEmpty()) << text;
    std::vector<int> widths;
    widths.reserve(result.glyphs.size());
    for (const PlacedGlyph& glyph : result.glyphs) {
      widths.push_back(std::lround(glyph.face->ink(glyph.index).bounds.width() * glyph.size));
    }
    return widths;
  }
};

// An SVG table with one document, for the blank glyph.
std::string svgTable() {
  const std::string document = R"(<svg><circle id="glyph4" r="400"/></svg>)";
  return shorts(0) + longs(10, 0) + shorts(1, 4, 4) + longs(14, document.size()) + document;
}

// A GSUB table whose "liga" feature turns two blank glyphs into a letter.
std::string ligatureOfBlanks() {
  const std::string scripts = shorts(1) + "DFLT" + shorts(8, 4, 0, 0, 0xFFFF, 1, 0);
  const std::string features = shorts(1) + "liga" + shorts(8, 0, 1, 0);
  const std::string lookups =
      shorts(1, 4, 4, 0, 1, 8) + shorts(1, 8, 1, 14, 1, 1, 4) + shorts(1, 4, 2, 2, 4);
  return shorts(1, 0, 10, 10 + scripts.size(), 10 + scripts.size() + features.size()) + scripts +
         features + lookups;
}

TEST_F(WebFonts, AWordStaysInOneFileInAnyOrder) {
  inEveryOrder({{.letters = U",ATV", .advance = 100},
                {.letters = U"Aдя", .advance = 200},
                {.letters = U"AĐ", .advance = 300}},
               [&] {
                 EXPECT_THAT(widthsOf("AVA"), ElementsAre(1, 1, 1));
                 EXPECT_THAT(widthsOf("A TA, A"), ElementsAre(1, 1, 1, 1, 1));
                 EXPECT_THAT(widthsOf("дя AV ĐA"), ElementsAre(2, 2, 1, 1, 3, 3));
                 EXPECT_THAT(widthsOf("дядяAV"), ElementsAre(2, 2, 2, 2, 1, 1));
                 // No file has all of this word.
                 EXPECT_THAT(widthsOf("ĐAVA"), ElementsAre(3, 1, 1, 1));
               });
}

TEST_F(WebFonts, DifferentFontsUnderOneNameKeepTheirOrder) {
  addFont(BoxFont{.family = "Digits", .letters = U"12", .advance = 100}.ttf());
  addFont(BoxFont{.letters = U"12ab", .advance = 200}.ttf());
  EXPECT_THAT(widthsOf("ab 12 ab"), ElementsAre(2, 2, 1, 1, 2, 2));
}

TEST_F(WebFonts, AnEmojiSequenceGoesToTheFileThatHasItsTags) {
  inEveryOrder({{.letters = U"🏴", .advance = 100, .red = true},
                {.letters = U"🏴\U000E0067\U000E007F", .advance = 200, .red = true}},
               [&] { EXPECT_THAT(widthsOf("🏴\U000E0067\U000E007F"), ElementsAre(2)); });
}

TEST_F(WebFonts, EveryVietnameseLetterIsItsComposedGlyphInEverySpelling) {
  UErrorCode status = U_ZERO_ERROR;
  const icu::Normalizer2* decomposer = icu::Normalizer2::getNFDInstance(status);
  BoxFont vietnamese{.letters = U"\u0300\u0301\u0303\u0309\u0323", .advance = 200};
  for (char32_t c = 0x1EA0; c <= 0x1EF9; ++c) vietnamese.letters += c;
  const BoxFont latin{.letters = U"AEIOUYaeiouyâêô\u0300\u0301\u0303\u0309\u0323", .advance = 100};
  inEveryOrder({latin, vietnamese}, [&] {
    for (UChar32 c = 0x1EA0; c <= 0x1EF9; ++c) {
      icu::UnicodeString halfComposed;
      decomposer->getRawDecomposition(c, halfComposed);
      const icu::UnicodeString whole(c);
      for (const auto& spelling : {whole, halfComposed, decomposer->normalize(whole, status)}) {
        std::string text = "a";
        EXPECT_THAT(widthsOf(spelling.toUTF8String(text) + "a"), ElementsAre(1, 2, 1)) << text;
      }
    }
  });
}

TEST_F(WebFonts, ALetterIsComposedAsFarAsTheFontAllows) {
  addFont(BoxFont{.letters = U"oơ\u0301ế", .advance = 300}.ttf());
  EXPECT_THAT(widthsOf("e\u0302\u0301"), ElementsAre(3));
  for (const char* letter : {"ớ", "ơ\u0301", "o\u031B\u0301", "o\u0301\u031B"}) {
    EXPECT_THAT(widthsOf(letter), ElementsAre(3, 3)) << letter;
  }
}

TEST_F(WebFonts, WhatAFontLeavesBlankComesFromTheNext) {
  const TextLayout expected = layout(noto("é7😀"));
  for (const bool color : {false, true}) {
    fonts.clear();
    addFont(BoxFont{.red = color, .blanks = U"7é😀"}.ttf());
    const TextLayout result = layout(boxes("é7😀"));
    EXPECT_EQ(indicesOf(result), indicesOf(expected));
    EXPECT_THAT(result.warnings, IsEmpty());
  }
}

TEST_F(WebFonts, ABlankThatNoFontFillsIsAMissingGlyph) {
  addFont(BoxFont{.blanks = U"\u2800\uE000\U00011FC0"}.ttf());
  EXPECT_THAT(widthsOf("a\u2800\uE000"), ElementsAre(10));
  EXPECT_THAT(warningsOf(layout(boxes("\U00011FC0"))), ElementsAre(WarningCode::MissingGlyph));
}

TEST_F(WebFonts, BlankLettersStillFormAnIconsLigature) {
  addFont(
      BoxFont{.letters = U"", .blanks = U"ab", .moreTables = {{"GSUB", ligatureOfBlanks()}}}.ttf());
  EXPECT_THAT(widthsOf("ab ba"), ElementsAre(10, 10));
}

TEST_F(WebFonts, GlyphsOnlyInSvgComeFromTheNextFont) {
  const std::vector<uint32_t> expected = indicesOf(layout(noto("a😀b")));
  addFont(BoxFont{.letters = U"", .blanks = U"Q😀", .moreTables = {{"SVG ", svgTable()}}}.ttf());
  for (const Text& text : {noto("a😀b"), boxes("a😀b")}) {
    EXPECT_EQ(indicesOf(layout(text)), expected);
    EXPECT_THAT(layout(text).warnings, IsEmpty());
  }
  const TextLayout letter = layout(boxes("Q"));
  EXPECT_EQ(indicesOf(letter), shapeDirectly("NotoSans-Regular.ttf", "Q").indices);
  EXPECT_THAT(warningsOf(letter), ElementsAre(WarningCode::UnsupportedFeature));
}

TEST_F(WebFonts, AWoff2MayHoldMoreThanItsHeaderSays) {
  addFont(BoxFont{}.woff2().replace(16, 4, longs(200)));
  EXPECT_THAT(widthsOf("a"), ElementsAre(10));
}

TEST_F(WebFonts, AWoff2IsRefusedForTheSizesInItsDirectory) {
  // The first table's length, after its flags and tag, becomes 256 MiB.
  addFont(BoxFont{}.woff2().replace(53, 1, octets(0x81, 0x80, 0x80, 0x80, 0)));
  EXPECT_EQ(errorOf([&] { typesetter.open({}, fonts[0].file, {}); }).code,
            ErrorCode::LimitExceeded);
}

}  // namespace
}  // namespace offstage
