#include "tests/renderer/svg/svg_files.hpp"
#include "tests/strings.hpp"

namespace offstage {
namespace {

// Each level, {0}, refers to the next, {1}.
std::string levelsOf(std::string_view level, int count) {
  std::string result;
  for (int i = 0; i < count; ++i) result += fmt::format(fmt::runtime(level), i, i + 1);
  return result;
}

TEST(SvgWork, DrawsOnlyWhatShowsOfAHugeTile) {
  const auto tiled = [](const char* place) {
    return fmt::format(
        R"x(<pattern id="p" {} width="1e6" height="1e6" patternUnits="userSpaceOnUse">
                           <rect width="2e6" height="2e6" fill="red"/><rect width="9" height="9" fill="blue"/>
                           </pattern><rect width="100" height="100" fill="url(#p)"/>)x",
        place);
  };
  const auto plain = [](const char* place) {
    return fmt::format(
        R"(<rect width="100" height="100" fill="red"/><rect {} width="9" height="9" fill="blue"/>)",
        place);
  };
  for (const char* place : {"", R"(x="40" y="70")"}) expectTwins({{tiled(place), plain(place)}}, 1);
}

TEST(SvgWork, DrawsAWideMorphologyAndATurnedPatternAtFullHd) {
  const auto large = [](const char* body) {
    return drawn(svgOf(body, R"(width="1920" height="1080")")).image;
  };
  const StraightImage grown = large(
      R"x(<filter id="f" filterUnits="userSpaceOnUse"><feMorphology in="SourceAlpha" operator="dilate" radius="200"/></filter>
          <rect x="300" y="300" width="900" height="300" fill="red" filter="url(#f)"/>)x");
  EXPECT_EQ(coveredArea(grown), 1300 * 700);
  EXPECT_EQ(pixelAt(grown, 100, 100), kOpaqueBlack);

  const StraightImage hatched = large(
      R"x(<pattern id="p" width="40" height="40" patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
          <rect width="10" height="40" fill="red"/></pattern>
          <g fill="url(#p)"><rect x="9" y="5" width="1911" height="1075"/><rect width="1920" height="1080" fill-opacity=".001"/>
          <rect width="1920" height="1080" fill-opacity=".001"/></g>)x");
  EXPECT_NEAR(coveredArea(hatched), 1911 * 1075 / 4.0, 2000);
  // Stripes start at each multiple of 40 along the diagonal, on which these lie at 1005 and 1025.
  EXPECT_EQ(pixelAt(hatched, 710, 710), kRed);
  EXPECT_EQ(pixelAt(hatched, 724, 724), Rgba{});
}

TEST(SvgWork, DrawsLayersAndFiltersAtAnyZoom) {
  const std::string file = squareOf(
      R"x(<mask id="m"><rect width="100" height="100" fill="#fff"/></mask>
          <g mask="url(#m)" opacity=".2"><circle r="50" fill="red" style="filter: drop-shadow(1px 1px 1px blue)"/></g>)x");
  for (const int scale : {1, 1000, 10'000}) {
    const std::string zoomed =
        fmt::format(R"({{"type": "image", "src": "a", "scale": {}}})", scale);
    EXPECT_EQ(pixelAt(renderList({20, 20}, zoomed, {{"a", file}}).image, 9, 9),
              (Rgba{255, 0, 0, 51}))
        << scale;
  }
}

TEST(SvgWork, DrawsThousandsOfSmallLayersAndLongFiles) {
  std::string dots =
      R"x(<clipPath id="c"><rect width="2000" height="1001"/></clipPath><g clip-path="url(#c)">)x";
  for (int i = 0; i < 3000; ++i) {
    dots += fmt::format(R"(<g opacity=".2"><rect x="{0}" y="{1}" width="1" height="2"/>
                           <rect x="{0}" y="{1}" width="2" height="2"/></g>)",
                        i % 500 * 4, 1000 - i / 500 * 4);
  }
  const StraightImage image = drawn(svgOf(dots + "</g>", R"(width="2000" height="1100")")).image;
  EXPECT_NEAR(coveredArea(image), 0.2 * (2500 * 4 + 500 * 2), 1);
}

TEST(SvgWork, DrawsALineThatCrossesItselfMillionsOfTimes) {
  std::string points;
  for (int i = 0; i < 6000; ++i)
    points += fmt::format("{} {} ", 10 + i * i % 7919 * 0.01, i % 2 == 0 ? 10 : 90);
  const StraightImage image = pictureOf(fmt::format(
      R"(<polyline points="{}" fill="none" stroke="red" stroke-opacity=".2" stroke-linejoin="bevel"/>)",
      points));
  EXPECT_EQ(pixelAt(image, 50, 50), (Rgba{255, 0, 0, 51}));
  EXPECT_EQ(pixelAt(image, 50, 5), Rgba{});
}

TEST(SvgWork, DrawsDeeplyNestedLayers) {
  const std::string shape = R"(<rect width="90" height="90"/>)";
  expectTwins({{R"(<mask id="m"><rect width="90" height="90" fill="#fff"/></mask>)" +
                    repeated(R"x(<g mask="url(#m)">)x", 60) + shape + repeated("</g>", 60),
                shape}});
}

TEST(SvgWork, RefusesSmallFilesThatMultiplyTheirWork) {
  const auto withFilter = [](const std::string& primitives) {
    return fmt::format(
        R"x(<filter id="f">{}</filter><rect width="100" height="100" filter="url(#f)"/>)x",
        primitives);
  };
  const std::string fills = repeated(R"x(<rect width="100" height="100" fill="url(#{1})"/>)x", 4);
  const std::string masks =
      repeated(R"x(<rect width="100" height="100" fill="#fff" mask="url(#{1})"/>)x", 4);
  for (const std::string& body :
       {levelsOf(
            R"x(<marker id="{}" overflow="visible"><path d="M0 0h1h1h1h1h1h1h1h1h1" stroke="red"
                        marker-mid="url(#{})"/></marker>)x",
            9) +
            R"x(<path d="M9 9h1h1" marker-mid="url(#0)"/>)x",
        levelsOf(R"(<pattern id="{0}" width="1" height="1">)" + fills + "</pattern>", 12) +
            R"x(<rect width="100" height="100" fill="url(#0)"/>)x",
        levelsOf(R"(<mask id="{0}">)" + masks + "</mask>", 12) +
            R"x(<rect width="100" height="100" mask="url(#0)"/>)x",
        withFilter(repeated(R"(<feMorphology operator="dilate" radius="50"/>)", 400)),
        withFilter(repeated(R"(<feTurbulence numOctaves="9"/><feBlend in2="a" result="a"/>)", 40)),
        withFilter(R"(<feConvolveMatrix order="50" kernelMatrix=")" + repeated("1 ", 2500) +
                   R"("/>)"),
        std::string(
            R"(<path d="M0 9H9e6" stroke="red" stroke-dasharray="1" stroke-dashoffset="1"/>)"),
        "<style>" + repeated("g ", 20) + "a " + repeated("g ", 20) + "{ fill: red }</style>" +
            repeated("<g>", 99) + repeated("</g>", 99),
        "<style>" + repeated("& & & & & & & & {", 30) + "</style><style>a {" +
            repeated("& & & & & & & & {", 30) + "</style>"}) {
    EXPECT_THAT(refusalOfSvg(squareOf(body)), testing::StartsWith("limit_exceeded"))
        << body.substr(0, 99);
  }
}

}  // namespace
}  // namespace offstage
