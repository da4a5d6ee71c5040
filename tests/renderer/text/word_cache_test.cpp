#include <random>

#include "renderer/text/fonts/faces/space_rules.hpp"
#include "renderer/text/fonts/font_library.hpp"
#include "tests/renderer/text/font_bytes.hpp"
#include "tests/renderer/text/text_fixture.hpp"

namespace offstage {
namespace {

using GlyphValues = std::tuple<uint32_t, uint32_t, double, double, double>;

std::vector<GlyphValues> valuesOfGlyphs(const std::vector<ShapedGlyph>& glyphs) {
  std::vector<GlyphValues> values;
  values.reserve(glyphs.size());
  for (const auto& [index, source, advance, offset] : glyphs) {
    values.emplace_back(index, source, advance, offset.x, offset.y);
  }
  return values;
}

TEST(WordCache, GivesTheGlyphsAndPositionsOfWholeRuns) {
  // Pairs that kern, ligatures, marks, joiners, a fraction, and what the font lacks.
  constexpr std::array<std::u16string_view, 26> kParts{u" ",        u" ",
                                                       u" ",        u" ",
                                                       u" ",        u" ",
                                                       u" ",        u" ",
                                                       u"A",        u"V",
                                                       u"T",        u"o",
                                                       u"f",        u"i",
                                                       u".",        u"“",
                                                       u"\u0301",   u"\u0323",
                                                       u"\u200D",   u"\u00AD",
                                                       u"1\u20442", u"ế",
                                                       u"Гб",       u"ş",
                                                       u"😀",       u"Wolfeschlegelsteinhausen"};
  FontLibrary library;
  std::mt19937 random(14);
  const auto oneOf = [&](const auto& values) { return values[random() % values.size()]; };
  for (int i = 0; i < 1500; ++i) {
    std::u16string text;
    while (text.size() < 70) text += oneOf(kParts);
    const FacePtr face = library.installedFace(oneOf(std::array{"Noto Sans", "Noto Serif"}),
                                               {oneOf(std::array{400, 700})});
    const ShapingRun run{.text = text,
                         .begin = oneOf(std::array{0U, 3U}),
                         .end = static_cast<uint32_t>(text.size()),
                         .script = oneOf(std::array{"Latn", "Cyrl"}),
                         .language = oneOf(std::array{"", "sr", "ro"}),
                         .ligatures = i % 4 != 0};
    std::vector<ShapedGlyph> whole;
    std::vector<ShapedGlyph> byWords;
    face->shape(run, whole);
    library.words().shape(*face, run, byWords);
    ASSERT_EQ(valuesOfGlyphs(byWords), valuesOfGlyphs(whole)) << i;
  }
  EXPECT_GT(library.words().counts().hits, 500);
}

bool partsWords(const std::string& tag, const std::string& table) {
  const std::string file = BoxFont{.moreTables = {{tag, table}}}.ttf();
  const Handle<hb_blob_t, hb_blob_destroy> blob(
      hb_blob_create(file.data(), file.size(), HB_MEMORY_MODE_READONLY, nullptr, nullptr));
  const Handle<hb_face_t, hb_face_destroy> face(hb_face_create(blob.get(), 0));
  const Handle<hb_font_t, hb_font_destroy> font(hb_font_create(face.get()));
  return spacesPartWords(font.get());
}

// With no scripts or features.
std::string tableOfOneLookup(int type, int flags, const std::string& rules) {
  return shorts(1, 0, 10, 10, 12, 0, 1, 4, type, flags, 1, 8) + rules;
}

// Glyph 1 is the space, and 2 a letter.
TEST(WordCache, RefusesAFontWhoseRulesMayCrossASpace) {
  const auto ligature = [](int second, int flags) {
    return tableOfOneLookup(4, flags, shorts(1, 8, 1, 14, 1, 1, 2, 1, 4, 3, 2, second));
  };
  EXPECT_TRUE(partsWords("GSUB", ligature(2, 0)));
  EXPECT_FALSE(partsWords("GSUB", ligature(1, 0)));
  EXPECT_FALSE(partsWords("GSUB", ligature(2, 2)));

  const auto kerningAfter = [](int first) {
    return tableOfOneLookup(2, 0, shorts(1, 12, 4, 0, 1, 18, 1, 1, first, 1, 2, -50));
  };
  EXPECT_TRUE(partsWords("GPOS", kerningAfter(2)));
  EXPECT_FALSE(partsWords("GPOS", kerningAfter(1)));

  const std::string byClasses = shorts(2, 8, 0, 0, 1, 1, 2);
  EXPECT_FALSE(partsWords("GSUB", tableOfOneLookup(5, 0, byClasses)));
  EXPECT_FALSE(partsWords("GPOS", tableOfOneLookup(9, 0, shorts(1, 7, 0, 8) + byClasses)));
  EXPECT_FALSE(partsWords("kern", shorts(0, 0)));
}

}  // namespace
}  // namespace offstage
