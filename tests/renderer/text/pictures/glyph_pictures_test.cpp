#include <fmt/core.h>
#include <gmock/gmock.h>

#include <regex>

#include "tests/renderer/pixel_checks.hpp"

namespace offstage {
namespace {

using testing::AllOf;
using testing::HasSubstr;

// "A" is red and touches "B", which is green. "C" and "é" are white, on the second page.
constexpr std::string_view kTextForm = R"(info face="My "Tiles" 2" size=-7 bold=0 smooth=1
common lineHeight=10 base=8 scaleW=8 scaleH=6 pages=2 packed=0
page id=0 file="first page.png"
page id=1 file="second.png"
chars count=5
char id=66  x=4 y=0 width=4 height=6 xoffset=0 yoffset=3 xadvance=5 page=0 chnl=15
char id=65  x=0 y=0 width=4 height=6 xoffset=1 yoffset=2 xadvance=7 page=0 letter="""
char id=67  x=0 y=0 width=8 height=6 xoffset=0 yoffset=0 xadvance=9 page=1
char id=233 x=0 y=0 width=2 height=2 xoffset=0 yoffset=0 xadvance=3 page=1
char id=32  x=0 y=0 width=0 height=0 xoffset=0 yoffset=0 xadvance=3 page=0
kerning first=65 second=66 amount=-2
)";

constexpr std::string_view kXmlForm = R"(<?xml version="1.0"?>
<font><info size="7"/><common lineHeight="10" base="8"/>
<pages><page id="1" file="second.png"/><page id="0" file="first page.png"/></pages><chars>
<char id="65" x="0" y="0" width="4" height="6" xoffset="1" yoffset="2" xadvance="7" page="0"/>
<char id="66" x="4" y="0" width="4" height="6" xoffset="0" yoffset="3" xadvance="5" page="0"/>
<char id="67" x="0" y="0" width="8" height="6" xoffset="0" yoffset="0" xadvance="9" page="1"/>
</chars><kernings><kerning first="65" second="66" amount="-2"/></kernings></font>)";

// Little-endian fields, each a value and its width in bytes.
std::string packFields(std::initializer_list<std::pair<int, int>> fields) {
  std::string bytes;
  for (const auto& [value, width] : fields) {
    for (int i = 0; i < width; ++i) bytes += static_cast<char>(value >> 8 * i);
  }
  return bytes;
}

std::string binaryForm() {
  const auto block = [](int type, const std::string& body) {
    return packFields({{type, 1}, {body.size(), 4}}) + body;
  };
  const auto glyph = [](int id, int x, int width, int left, int top, int advance, int page) {
    return packFields({{id, 4}, {x, 2}, {0, 2}, {width, 2}, {6, 2}}) +
           packFields({{left, 2}, {top, 2}, {advance, 2}, {page, 1}, {15, 1}});
  };
  return "BMF\3" + block(1, packFields({{-7, 2}, {0xC0, 1}}) + std::string(12, '\0')) +
         block(2, packFields({{10, 2}, {8, 2}, {8, 2}, {6, 2}, {2, 2}, {0, 1}, {0, 4}})) +
         block(3, std::string("first page.png") + '\0' + "second.png" + '\0') +
         block(4, glyph(65, 0, 4, 1, 2, 7, 0) + glyph(66, 4, 4, 0, 3, 5, 0) +
                      glyph(67, 0, 8, 0, 0, 9, 1)) +
         block(5, packFields({{65, 4}, {66, 4}, {-2, 2}}));
}

std::string edited(std::string_view text, const std::string& from, const std::string& to) {
  return std::regex_replace(std::string(text), std::regex(from), to);
}

// The page is not all grey, so that its white is taken as it is.
Rgba whiteWithAHole(int x, int y) { return x == 3 && y == 3 ? Rgba{} : kOpaqueWhite; }

Files tileFont(std::string_view font = kTextForm,
               const std::function<Rgba(int, int)>& second = whiteWithAHole) {
  return {{"fonts/tiles.fnt", std::string(font)},
          {"fonts/first page.png",
           pngOf(imageOf({8, 6}, [](int x, int) { return x < 4 ? kRed : kLime; }))},
          {"fonts/second.png", pngOf(imageOf({8, 6}, second))}};
}

std::string labelDocument(const std::string& members) {
  return R"({"width":64,"height":48,"fonts":[null,{"family":"Tiles","src":"fonts/tiles.fnt"}],
             "scene":{"type":"text","font":"Tiles",)" +
         members + "}}";
}

StraightImage label(const std::string& members, const Files& files = tileFont()) {
  return render(labelDocument(members), files).image;
}

TEST(BitmapFonts, EveryFormIsPixelExactAtItsOwnSize) {
  const StraightImage expected = imageOf({64, 48}, [](int x, int y) {
    const PixelRect pixel{x, y, x + 1, y + 1};
    if (PixelRect{1, 2, 5, 8}.contains(pixel)) return kRed;
    if (PixelRect{5, 3, 9, 9}.contains(pixel)) return kLime;
    return PixelRect{10, 0, 18, 6}.contains(pixel) ? whiteWithAHole(x - 10, y) : Rgba{};
  });
  for (const std::string& form :
       {std::string(kTextForm), std::string(kXmlForm), binaryForm(),
        "\xEF\xBB\xBF" + edited(kTextForm, "\n", "\r\n"), edited(kTextForm, "\n", " \r\r"),
        "\xEF\xBB\xBF" + edited(kXmlForm, "\n", "\r\n")}) {
    EXPECT_EQ(differenceOf(label(R"("text":"ABC")", tileFont(form)), expected).largest, 0) << form;
  }
}

TEST(BitmapFonts, WrapAndCentreOnWholePixels) {
  const StraightImage image = label(R"("text":"A A","width":12,"align":"center")");
  EXPECT_EQ(coveredBounds(image), (PixelRect{4, 2, 8, 18}));
  EXPECT_EQ(coveredArea(image), 48);
}

TEST(BitmapFonts, ComposeAccentsAndFallBackToOtherFonts) {
  EXPECT_EQ(coveredBounds(label(R"("text":"e\u0301\u200bA")")), (PixelRect{0, 0, 8, 8}));
  const RenderedFrame frame = render(labelDocument(R"("text":"H","size":28)"), tileFont());
  EXPECT_GT(coveredArea(frame.image), 50);
  EXPECT_TRUE(frame.warnings.empty());
}

TEST(BitmapFonts, AreMultipliedByAnyFill) {
  const StraightImage spans = label(R"("spans":["C",{"text":"A","fill":"#80ffff"}],"fill":"blue")");
  EXPECT_EQ(pixelAt(spans, 0, 0), kBlue);
  EXPECT_EQ(pixelAt(spans, 10, 2), (Rgba{128, 0, 0, 255}));
  const StraightImage graded = label(R"("text":"C","fill":{"type":"linear","from":[0,0],"to":[5,0],
                                        "stops":[[0,"black"],[0.5,"red"],[1,"red"]]})");
  EXPECT_LE(distance(pixelAt(graded, 0, 0), {51, 0, 0, 255}), 2);
  EXPECT_EQ(pixelAt(graded, 6, 0), kRed);
}

TEST(BitmapFonts, NeighboursNeverBleed) {
  for (const char* change : {R"("size":20)", R"("size":4)", R"("scale":3.3,"rotation":20)"}) {
    const StraightImage image = label(fmt::format(R"("text":"A","x":20.4,{})", change));
    EXPECT_GT(coveredArea(image), 6) << change;
    for (size_t i = 1; i < image.bytes.size(); i += 4) ASSERT_EQ(image.bytes[i], 0) << change;
  }
}

TEST(BitmapFonts, PixelArtStaysBlockyAtWholeScales) {
  const Files files = tileFont(edited(kTextForm, "smooth=1", "smooth=0"));
  const StraightImage expected = imageOf({64, 48}, [](int x, int y) {
    return x < 24 && y < 18 ? whiteWithAHole(x / 3, y / 3) : Rgba{};
  });
  EXPECT_EQ(differenceOf(label(R"("text":"C","size":21)", files), expected).largest, 0);
}

TEST(BitmapFonts, AGreyPageIsCoverageAndAChangedPageIsNoticed) {
  for (const int level : {64, 200}) {
    const Files files =
        tileFont(kTextForm, [&](int, int) { return Rgba{level, level, level, 255}; });
    EXPECT_EQ(pixelAt(label(R"("text":"C","fill":"red")", files), 1, 1), (Rgba{255, 0, 0, level}));
  }
}

TEST(BitmapFonts, AWrongFileIsNamedWithTheCause) {
  const std::string binary = binaryForm();
  const std::pair<std::string, const char*> cases[] = {
      {edited(kTextForm, "id=67  x=0", "id=67 x=left"), R"(line 8 whose x is "left")"},
      {edited(kTextForm, " xadvance=9", ""), "line 8 with no xadvance"},
      {edited(kTextForm, "xadvance=9 page=1", "xadvance=9 page=2"), "char 67 on page 2"},
      {edited(kTextForm, "width=8", "width=9"), "8 x 6 px, but its glyphs reach to 9 x 6"},
      {edited(kTextForm, "lineHeight=10", "lineHeight=0"), "lineHeight"},
      {edited(kTextForm, "packed=0", "packed=1"), "without packing"},
      {edited(kTextForm, "chars count=5", "distanceField fieldType=msdf"), "distance field"},
      {edited(kTextForm, "second.png", "third.png"), "third.png"},
      {edited(kTextForm, "second.png", "tiles.fnt"), "page 1"},
      {edited(kXmlForm, "</pages>", ""), "not well-formed XML"},
      {edited(kXmlForm, R"(id="66")", R"(id="B")"), R"(line 5 whose id is "B")"},
      {binary.substr(0, binary.size() - 1), "cut short"},
      {"BMF\2", "version 2"},
      {"BMF\3", "lineHeight"}};
  for (const auto& [font, cause] : cases) {
    const Error error = refusalOf(labelDocument(R"("text":"A")"), tileFont(font));
    EXPECT_THAT(messageOf(error), AllOf(HasSubstr("tiles.fnt"), HasSubstr(cause)));
    EXPECT_EQ(error.pointer, "/fonts/1/src");
  }
}

TEST(GlyphPictures, EmojiKeepTheirColours) {
  EXPECT_EQ(label(R"("text":"🟢","size":30,"fill":"red")"), label(R"("text":"🟢","size":30)"));
  EXPECT_GT(coveredArea(label(R"("text":"🟢","size":30)")), 400);
}

TEST(GlyphPictures, VanishingSizesDrawNothing) {
  for (const char* change : {R"("size":1e-300)", R"("size":1e-9)", R"("scale":0)",
                             R"("scale":[1,0])", R"("scale":1e-200,"rotation":30)"}) {
    EXPECT_EQ(coveredArea(label(fmt::format(R"("text":"A🟢H",{})", change))), 0) << change;
  }
}

TEST(GlyphPictures, HugeGlyphsCoverTheFrame) {
  for (const char* change : {R"("size":7e8,"x":-3e8,"y":-5e8)", R"("scale":1e8,"x":-3e8,"y":-5e8)",
                             R"("size":7e8,"scale":1e9,"anchor":[0.4,0.5])",
                             R"("scale":1e5,"rotation":30,"anchor":[0.4,0.5])"}) {
    EXPECT_EQ(pixelAt(label(fmt::format(R"("text":"A",{})", change)), 30, 20), kRed) << change;
  }
  EXPECT_EQ(coveredArea(label(R"("text":"🟢","size":1e9,"anchor":[0.5,0.5])")), 64 * 48);
}

}  // namespace
}  // namespace offstage
