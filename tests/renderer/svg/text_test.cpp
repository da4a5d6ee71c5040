#include <malloc.h>

#include "renderer/support/base64.hpp"
#include "renderer/text/fonts/noto.hpp"
#include "tests/renderer/svg/svg_files.hpp"
#include "tests/strings.hpp"

namespace offstage {
namespace {

using testing::HasSubstr;

// Each letter of Noto Sans Mono is 0.6 em wide, so 12 pixels here.
std::string inMono(std::string_view body) {
  return fmt::format(R"(<g font-family="monospace" font-size="20">{}</g>)", body);
}

void expectTextTwins(std::initializer_list<std::pair<const char*, const char*>> twins) {
  for (const auto& [body, plain] : twins) expectTwins({{inMono(body), inMono(plain)}}, 2);
}

TEST(SvgText, HangsFromEachBaseline) {
  // Noto Sans has an ascent of 1.069, a descent of 0.293 and an x-height of 0.536.
  for (const auto& [name, drop] : {std::pair{"central", 38.8},
                                   {"middle", 26.8},
                                   {"hanging", 85.52},
                                   {"mathematical", 53.45},
                                   {"text-before-edge", 106.9},
                                   {"text-after-edge", -29.3},
                                   {"alphabetic", 0.0}}) {
    const auto text = [](double y, const std::string& outer, const std::string& inner) {
      return fmt::format(
          R"(<g font-family="Noto Sans" font-size="100" {}><text y="{}"><tspan {}>H</tspan></text></g>)",
          outer, y, inner);
    };
    expectTwins(
        {{text(80 - drop, fmt::format("dominant-baseline='{}'", name), ""), text(80, "", "")},
         {text(80 - drop, "", fmt::format("alignment-baseline='{}'", name)), text(80, "", "")}},
        2);
  }
}

TEST(SvgText, PlacesEachCharacter) {
  const char* spread =
      R"(<text y="50">a</text><text x="30" y="50">b</text><text x="60" y="50">c</text>)";
  expectTextTwins(
      {{R"(<text x="0 30 60" y="50">abc</text>)", spread},
       {R"(<text dx="0,18" y="50">ab<tspan dx="18">c</tspan></text>)", spread},
       {R"(<text x="6 36 66" y="50" text-anchor="middle">abc</text>)", spread},
       {R"(<text y="50" textLength="72">abc</text>)", spread},
       {R"(<text y="50" word-spacing="6">a b c</text>)", spread},
       {R"(<text y="50" style="letter-spacing:.9em; text-transform:lowercase">ABC</text>)", spread},
       {R"(<text x="50" y="50" rotate="90">a</text>)",
        R"x(<text transform="translate(50 50) rotate(90)">a</text>)x"},
       {R"(<text y="50" textLength="48" lengthAdjust="spacingAndGlyphs">ab</text>)",
        R"x(<text y="50" transform="scale(2 1)">ab</text>)x"},
       {R"(<text x="60" y="50" direction="rtl">ab</text>)", R"(<text x="36" y="50">ab</text>)"}});
}

TEST(SvgText, KeepsOrCollapsesSpaces) {
  const char* apart = R"(<text x="0 48" y="50">ab</text>)";
  expectTextTwins(
      {{R"(<text y="50" style="white-space:pre">a   b</text>)", apart},
       {"<text y='50' xml:space='preserve'>a \n\tb</text>", apart},
       {"<text y='50'>\n a <tspan> \n b </tspan> </text>", R"(<text x="0 24" y="50">ab</text>)"}});
}

TEST(SvgText, TakesDecorationsFromItsGroups) {
  expectTextTwins(
      {{R"(<g text-decoration="underline"><text y="50" text-decoration="overline">ab</text></g>)",
        R"(<text y="50">ab</text><path d="M0 51h24v2H0M0 26.62h24v2H0"/>)"}});
}

TEST(SvgText, IsSmallerInMonospaceUnlessItIsGivenASize) {
  expectTwins({{R"(<text y="50" font-family="monospace">ab</text>)",
                R"(<text y="50" font-family="monospace" font-size="13">ab</text>)"}});
}

TEST(SvgText, FollowsAPath) {
  expectTextTwins({{R"(<path id="p" d="M50 0V60" fill="none"/>
                       <text><textPath href="#p" startOffset="50%">abcdef</textPath></text>)",
                    R"x(<text transform="translate(50 30) rotate(90)">abc</text>)x"}});
}

TEST(SvgText, TakesItsFontFromWhereItIsUsed) {
  expectTextTwins(
      {{R"(<defs><text id="t" y="50">a</text></defs><use href="#t"/><use href="#t" x="30" font-size="40"/>)",
        R"(<text y="50">a<tspan x="30" style="font: 2em monospace">a</tspan></text>)"}});
}

TEST(SvgText, UsesAnEmbeddedFont) {
  const std::string font = contentsOf(notoLocations(familyKey("Noto Sans Mono")).front().path);
  const auto embedding = [](std::string_view file, const char* family) {
    return fmt::format(
        R"x(<style>@font-face {{ font-family: "My Font"; src: local(x), url(data:font/ttf;base64,{}) format("truetype") }}</style>
                           <text y="50" font-size="20" font-family="{}">Will</text>)x",
        encodeBase64(file), family);
  };
  expectTwins(
      {{embedding(font, "Nonesuch, 'my font', serif"), inMono(R"(<text y="50">Will</text>)")},
       {embedding("damaged, and not used", "serif"),
        R"(<text y="50" font-size="20">Will</text>)"}});
  EXPECT_THAT(drawn(squareOf(embedding("damaged", "My Font"))).warnings.at(0).detail,
              HasSubstr("the unreadable font \"My Font\""));
}

TEST(SvgText, HasColourEmojiAndFeatures) {
  const Rgba square = pixelAt(pictureOf("<text y='70' font-size='70'>\U0001F7E5</text>"), 45, 50);
  EXPECT_GT(square.r, 2 * square.b + 50);
  const auto heightOf = [](const char* variant) {
    return coveredBounds(pictureOf(fmt::format(
                             "<text y='70' font-size='70' font-variant='{}'>p</text>", variant)))
        .bottom;
  };
  EXPECT_GT(heightOf("normal"), 80);
  EXPECT_EQ(heightOf("small-caps"), 70);
}

TEST(SvgText, HugeTextSpoilsNoLaterPicture) {
  const auto areaAt = [](double size, int x) {
    const std::string text = fmt::format(R"(<text x="{}" y="30" font-size="{}">a</text>)", x, size);
    return coveredArea(drawn(svgOf(text, R"(width="80" height="40")")).image);
  };
  const double before = areaAt(30, 0);
  areaAt(1e5, 0);
  areaAt(1e7, 0);
  EXPECT_GT(before, 20);
  EXPECT_NEAR(areaAt(30, 1), before, 1);
}

TEST(SvgText, FindsSignsOfNoScriptAndWarnsOfWhatNoFontHas) {
  const auto set = [](const char* text) {
    return drawn(svgOf(fmt::format(R"(<text y="30" font-size="30">{}</text>)", text),
                       R"(width="80" height="40")"));
  };
  for (const char* sign : {"\u0E3F", "\uFFE5", "\u33A1", "\u3002", "\u2713", "\n\ta\u200D"}) {
    EXPECT_TRUE(set(sign).warnings.empty()) << sign;
  }
  // Beside a Thai letter, which is out of sight, the baht could not miss its font.
  EXPECT_TRUE(set("\u0E3F").image == set("\u0E3F<tspan x='999'>\u0E01</tspan>").image);
  EXPECT_THAT(set("\U0010FFFD").warnings.at(0).detail, HasSubstr("a glyph for U+10FFFD"));
}

TEST(SvgText, TextLeavesNoFontsBehind) {
  const auto heapAfter = [](int first, int count) {
    for (int i = first; i < first + count; ++i) {
      drawn(svgOf(fmt::format("<text y='2'>\u65E5{}</text>", i)));
    }
    return static_cast<int64_t>(::mallinfo2().uordblks);
  };
  const int64_t warm = heapAfter(0, 5);
  EXPECT_LT(heapAfter(5, 20) - warm, 3'000'000);
}

TEST(SvgText, TextUsesOnlyNotoFonts) {
  const auto set = [](const char* family) {
    return drawn(svgOf(fmt::format(R"(<text y="30" font-size="30" font-family="{}">Hag</text>)",
                                   family),
                       R"(width="80" height="40")"))
        .image;
  };
  const StraightImage sans = set("Noto Sans");
  EXPECT_GT(coveredArea(sans), 200);
  // The second is installed with the Noto fonts, but is not on the list.
  for (const char* family : {"sans-serif", "Noto Serif Display", "DejaVu Sans", "Nonesuch"}) {
    EXPECT_TRUE(set(family) == sans) << family;
  }
  EXPECT_FALSE(set("serif") == sans);
  EXPECT_TRUE(set("serif") == set("Noto Serif"));
}

}  // namespace
}  // namespace offstage
