#include <fmt/core.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <numbers>

#include "renderer/support/base64.hpp"
#include "tests/renderer/svg/svg_files.hpp"
#include "tests/strings.hpp"

namespace offstage {
namespace {

using testing::HasSubstr;

// For a box of 4 by 2: red on the left, blue on the right.
constexpr std::string_view kHalves =
    R"(<rect width="2" height="2" fill="red"/><rect x="2" width="2" height="2" fill="blue"/>)";

StraightImage halves(PixelSize size) {
  return imageOf(size, [&](int x, int) { return 2 * x < size.width ? kRed : kBlue; });
}

TEST(Svg, IsSharpAtAnySizeAndNeverWarnsOfEnlargement) {
  for (const char* fields : {R"(, "width": 400)", R"(, "width": 400, "sampling": "nearest")"}) {
    const RenderedFrame frame = drawn(svgOf(kHalves), fields);
    EXPECT_TRUE(frame.image == halves({400, 200}));
    EXPECT_TRUE(frame.warnings.empty());
  }
  const std::string disc = svgOf(R"(<circle cx="1" cy="1" r="1"/>)");
  EXPECT_NEAR(coveredArea(drawn(disc, R"(, "width": 200)").image), std::numbers::pi * 2500, 20);
}

TEST(Svg, IsCroppedSlicedAndZoomedInItsOwnUnits) {
  EXPECT_TRUE(drawn(svgOf(kHalves), R"(, "crop": [1, 0, 2, 1], "width": 60)").image ==
              halves({60, 30}));
  EXPECT_TRUE(drawn(svgOf(kHalves), R"(, "slice": [0, 1, 0, 1], "width": 42, "height": 8)").image ==
              halves({42, 8}));
  const char* zoomed = R"({"type": "image", "src": "a", "scale": 5000, "x": -9980})";
  const StraightImage edge = renderList({40, 9}, zoomed, {{"a", svgOf(kHalves)}}).image;
  EXPECT_EQ(pixelAt(edge, 17, 4), kRed);
  EXPECT_EQ(pixelAt(edge, 22, 4), kBlue);
}

TEST(Svg, TakesItsNaturalSizeFromItsLengthsOrItsViewBox) {
  const auto sizeWith = [](const char* size) { return drawn(svgOf("", size)).image.size(); };
  EXPECT_EQ(sizeWith(R"(width="1in" height="30pt")"), (PixelSize{96, 40}));
  EXPECT_EQ(sizeWith(R"(width="100%" viewBox="5 5 30 20")"), (PixelSize{30, 20}));
  EXPECT_EQ(sizeWith(R"(height="10" viewBox="0 0 30 20")"), (PixelSize{15, 10}));
  EXPECT_EQ(sizeWith(R"(width="2rem" height="1em")"), (PixelSize{32, 16}));
  EXPECT_EQ(sizeWith(""), (PixelSize{300, 150}));
  EXPECT_TRUE(drawn(svgOf(kHalves, R"(viewBox="0 0 4 2")"), R"(, "width": 80)").image ==
              halves({80, 40}));
  EXPECT_THAT(refusalOfSvg(svgOf("", R"(width="0" height="5")")), HasSubstr("size is 0x5"));
}

TEST(Svg, IsReadAsEditorsSaveIt) {
  const std::string plain = svgOf(kHalves);
  for (const std::string& file : std::initializer_list<std::string>{
           "\xef\xbb\xbf" + plain, asUtf16(plain),
           "\r\n<?xml version='1.0'?>\r\n<!-- not a plist -->\r\n" + plain + "\r\n\r\n",
           "<!--" + std::string(50'000, ' ') + "-->" + plain,
           fmt::format(R"(<svg width="4" height="2">{}</svg>)", kHalves),
           fmt::format(R"(<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [
                            <!ENTITY ns "http://www.w3.org/2000/svg"> <!ENTITY w '4'>]>
                          <svg xmlns="&ns;" width="&w;" height="2">{}</svg>)",
                       kHalves)}) {
    EXPECT_TRUE(drawn(file).image == halves({4, 2})) << file.substr(0, 80);
  }
  EXPECT_THAT(refusalOfSvg(plain.substr(0, plain.size() - 6)),
              HasSubstr("invalid_asset: image \"a\": the SVG is damaged or cut short at line 1"));
  EXPECT_THAT(refusalOfSvg("<?xml version='1.0' encoding='windows-1252'?>" +
                           svgOf("<title>caf\xe9</title>")),
              HasSubstr("save it as UTF-8"));
  EXPECT_THAT(refusalOfSvg("<html><body>" + plain), HasSubstr("is HTML"));
}

TEST(Svg, DrawsEmbeddedImagesAndHoldsThemToTheLimits) {
  const auto embedding = [](std::string_view file) {
    return svgOf(
        fmt::format(R"(<image width="4" height="2" href="data:;base64,{}"/>)", encodeBase64(file)));
  };
  EXPECT_TRUE(drawn(embedding(pngOf(halves({4, 2})))).image == halves({4, 2}));
  using std::string_view_literals::operator""sv;
  EXPECT_THAT(refusalOfSvg(embedding("GIF89a\xff\xff\xff\xff\0\0\0,\0\0\0\0\1\0\1\0\0\2"sv)),
              HasSubstr("the image is 65535x65535"));
}

TEST(Svg, ReadsNoFileAndSaysSo) {
  const std::string path = testing::TempDir() + fmt::format("offstage-svg-{}.svg", ::getpid());
  const std::string own = svgOf(R"(<rect id="r" width="4" height="2"/>)");
  std::ofstream(path) << own;
  ASSERT_EQ(coveredArea(drawn(own).image), 8);
  for (const std::string& link : {path, "file://" + path}) {
    const RenderedFrame frame = drawn(svgOf(fmt::format(
        R"(<image width="4" height="2" href="{0}"/><use href="{0}#r"/>
           <include xmlns="http://www.w3.org/2001/XInclude" href="{0}"/>)",
        link)));
    EXPECT_EQ(coveredArea(frame.image), 0);
    EXPECT_THAT(frame.warnings.at(0).detail, HasSubstr("the SVG is drawn without the link to"));
    EXPECT_THAT(
        refusalOfSvg(fmt::format("<!DOCTYPE svg [<!ENTITY e SYSTEM '{}'>]>", link) + svgOf("&e;")),
        HasSubstr("entity \"e\" names a file"));
  }
  std::filesystem::remove(path);
}

TEST(Svg, ImportsNoStyleSheet) {
  const std::string path = testing::TempDir() + fmt::format("offstage-svg-{}.css", ::getpid());
  const std::string hiding = "rect { display: none }";
  std::ofstream(path) << hiding;
  const auto areaWith = [](const std::string& style) {
    return coveredArea(drawn(svgOf(fmt::format("<style>{}</style>{}", style, kHalves))).image);
  };
  EXPECT_EQ(areaWith(hiding), 0);
  EXPECT_EQ(areaWith(fmt::format("@import url(file://{});", path)), 8);
  std::filesystem::remove(path);
}

TEST(Svg, RefusesWorkWithoutEnd) {
  std::string doubling = R"(<rect id="0" width="1" height="1"/>)";
  std::string nested;
  for (int i = 1; i < 60; ++i) {
    doubling += fmt::format(R"(<g id="{0}"><use href="#{1}"/><use href="#{1}"/></g>)", i, i - 1);
    nested = fmt::format("<g><g><g><g><g>{}</g></g></g></g></g>", nested);
  }
  EXPECT_THAT(refusalOfSvg(svgOf(doubling)), HasSubstr("the estimated work"));
  EXPECT_THAT(refusalOfSvg(svgOf(nested)), HasSubstr("256 deep"));
  EXPECT_THAT(refusalOfSvg("<!DOCTYPE svg [<!ENTITY a 'a'><!ENTITY b '&a;&a;'>]>" + svgOf("&b;")),
              HasSubstr("entity \"b\""));
  EXPECT_EQ(coveredArea(drawn(svgOf(R"(<use id="a" href="#a"/>)")).image), 0);
}

TEST(Svg, DropsShadows) {
  const auto filtered = [](std::string_view primitives) {
    return drawn(svgOf(fmt::format(R"svg(<filter id="f" width="9" height="9">{}</filter>
                           <rect width="2" height="2" fill="red" filter="url(#f)"/>)svg",
                                   primitives)))
        .image;
  };
  EXPECT_TRUE(filtered(R"(<feDropShadow dy="0" stdDeviation="0" flood-color="blue"/>)") ==
              halves({4, 2}));
  const StraightImage chained = filtered(R"(<feOffset dx="1"/>
      <feDropShadow dx="1" dy="0" stdDeviation="0" style="flood-color:blue" flood-opacity="0.2"/>)");
  EXPECT_EQ(pixelAt(chained, 0, 0), Rgba{});
  EXPECT_EQ(pixelAt(chained, 2, 0), kRed);
  EXPECT_EQ(pixelAt(chained, 3, 0), (Rgba{0, 0, 255, 51}));
}

TEST(Svg, DrawsAnEmbeddedSvgWithItsOwnStylesAndIds) {
  const std::string inner = svgOf(
      R"(<style>rect { fill: blue }</style><defs><rect id="a" width="1" height="9"/></defs>
         <use href="#a"/>)",
      R"(viewBox="0 0 1 1")");
  const RenderedFrame frame = drawn(svgOf(fmt::format(
                                        R"(<rect id="a" width="2" height="2" fill="red"/>
         <image x="2" width="2" height="2" href="data:image/svg+xml;base64,{}"/>)",
                                        encodeBase64(inner))),
                                    R"(, "width": 400)");
  EXPECT_TRUE(frame.image == halves({400, 200}));
  EXPECT_TRUE(frame.warnings.empty());
}

TEST(Svg, DrawsAnImageThatIsUsedInAPattern) {
  const std::string body = fmt::format(
      R"x(<defs><image id="i" width="4" height="2" href="data:;base64,{}"/></defs>
          <pattern id="p" width="1" height="1" patternContentUnits="objectBoundingBox">
          <use href="#i" transform="scale(.25 .5)"/></pattern><rect width="4" height="2" fill="url(#p)"/>)x",
      encodeBase64(pngOf(halves({4, 2}))));
  EXPECT_TRUE(drawn(svgOf(body)).image == halves({4, 2}));
}

TEST(Svg, LeavesOutABadEmbeddedImageAndSaysSo) {
  const std::string png = pngOf(halves({4, 2}));
  for (const std::string& data : {std::string(), std::string("!"), encodeBase64(png.substr(0, 30)),
                                  encodeBase64("<svg><g></svg>"), encodeBase64("BM")}) {
    const RenderedFrame frame = drawn(svgOf(
        fmt::format(R"({}<image width="4" height="2" href="data:;base64,{}"/>)", kHalves, data)));
    EXPECT_TRUE(frame.image == halves({4, 2})) << data;
    EXPECT_THAT(frame.warnings.at(0).detail, HasSubstr("an embedded image that cannot be read"));
  }
}

TEST(Svg, KeepsThePixelsOfAPixelatedImageSharp) {
  const std::string image = fmt::format(
      R"(<image width="4" height="2" style="image-rendering:pixelated" href="data:;base64,{}"/>)",
      encodeBase64(pngOf(halves({2, 1}))));
  EXPECT_TRUE(drawn(svgOf(image), R"(, "width": 400)").image == halves({400, 200}));
}

TEST(Svg, SmoothsAnImageThatAsksForSpeed) {
  const auto image = [](const char* rendering) {
    return fmt::format(
        R"(<image width="90" height="45" image-rendering="{}" href="data:;base64,{}"/>)", rendering,
        encodeBase64(pngOf(halves({2, 1}))));
  };
  expectTwins({{image("optimizeSpeed"), image("auto")}});
}

TEST(Svg, PaintsTheBackgroundOfItsRootBeyondItsViewBox) {
  for (const char* style : {"background-color:blue", "background: none rgb(0 0 255)"}) {
    const RenderedFrame frame = drawn(svgOf(
        R"(<rect width="1" height="1" fill="red"/>)",
        fmt::format(
            R"(width="4" height="2" viewBox="0 0 1 1" preserveAspectRatio="xMinYMin" style="{}")",
            style)));
    EXPECT_TRUE(frame.image == halves({4, 2})) << style;
    EXPECT_TRUE(frame.warnings.empty());
  }
}

}  // namespace
}  // namespace offstage
