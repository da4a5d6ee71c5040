#include "tests/renderer/svg/svg_files.hpp"

namespace offstage {
namespace {

std::string filtered(std::string_view primitives, std::string_view shape) {
  return fmt::format(R"x(<filter id="f" filterUnits="userSpaceOnUse" x="-999" y="-999" width="2000"
                         height="2000">{}</filter><g filter="url(#f)">{}</g>)x",
                     primitives, shape);
}

TEST(SvgEffects, FindsIdsHoweverTheyAreWritten) {
  const std::string servers = R"(<linearGradient id="a b"><stop stop-color="red"/></linearGradient>
                                 <linearGradient id="é" href="#a b"/>)";
  for (const char* paint :
       {"url(&quot;#a b&quot;)", "url(#%C3%A9)", "URL( '#é' )", "url(#no) red"}) {
    EXPECT_EQ(pixelAt(pictureOf(servers +
                                fmt::format(R"(<rect width="9" height="9" fill="{}"/>)", paint)),
                      4, 4),
              kRed)
        << paint;
  }
}

TEST(SvgEffects, ClipsToShapesOfCss) {
  const auto clipped = [](const char* clip) {
    return fmt::format(R"(<rect x="10" y="10" width="80" height="80" style="clip-path:{}"/>)",
                       clip);
  };
  expectTwins({{clipped("inset(10px 25%)"), R"(<rect x="30" y="20" width="40" height="60"/>)"},
               {clipped("xywh(0 0 50% 30%) view-box"), R"(<path d="M10 10h40v20H10"/>)"},
               {clipped("polygon(0 0, 100% 0, 0 100%)"), R"(<path d="M10 10h80L10 90"/>)"},
               {clipped("circle(25%)"), R"(<circle cx="50" cy="50" r="20"/>)"},
               {clipped("ellipse(closest-side 9px at 20px 50%)"),
                R"(<ellipse cx="30" cy="50" rx="20" ry="9"/>)"}},
              1);
}

TEST(SvgEffects, ClipsToTheUnionOfShapesAndToClipsOfClips) {
  const auto clipped = [](const char* clips) {
    return fmt::format(R"x({}<rect width="99" height="99" clip-path="url(#c)"/>)x", clips);
  };
  const std::string plain = R"(<rect width="60" height="30"/>)";
  expectTwins(
      {{clipped(R"(<clipPath id="c"><path d="M0 0h40v30H0"/><path d="M20 0v30h40V0"/></clipPath>)"),
        plain},
       {clipped(R"x(<clipPath id="d"><rect width="60" height="90"/></clipPath>
                            <clipPath id="c" clip-path="url(#d)"><rect width="90" height="30"/></clipPath>)x"),
        plain}});
}

TEST(SvgEffects, StrokesWithPathLengthAndWithoutScaling) {
  const std::string plain = R"(<rect y="8" width="20" height="4"/>)";
  expectTwins(
      {{R"(<path d="M0 10h80" pathLength="4" stroke="#000" stroke-width="4" stroke-dasharray="1 9"/>)",
        plain},
       {R"x(<path d="M0 1h2" transform="scale(10)" stroke="#000" stroke-width="4"
                    vector-effect="non-scaling-stroke"/>)x",
        plain}});
}

TEST(SvgEffects, PutsMarkersAtTheEndsOfSegments) {
  const std::string marker =
      R"(<marker id="m" orient="auto-start-reverse" overflow="visible" markerUnits="userSpaceOnUse">
                                <rect y="-1" width="8" height="2" fill="context-stroke"/></marker>)";
  expectTwins(
      {{marker + R"x(<path d="M20 50A20 20 0 0 1 60 50V70" fill="none" stroke="red" stroke-width="0"
                             style="marker: url(#m)"/>)x",
        R"(<path d="M19 50h2v8h-2zM59 50h2v8h-2zM59 70h2v8h-2z" fill="red"/>)"}},
      1);
}

TEST(SvgEffects, GrowsAndShrinksByMoreThanTenPixels) {
  expectTwins(
      {{filtered(R"(<feMorphology operator="dilate" radius="35 12"/>)",
                 R"(<path d="M45 45h9v9h-9"/>)"),
        R"(<rect x="10" y="33" width="79" height="33"/>)"},
       {filtered(R"(<feMorphology radius="23"/>)", R"(<rect x="-5" width="95" height="90"/>)"),
        R"(<rect x="18" y="23" width="49" height="44"/>)"}});
}

TEST(SvgEffects, FiltersWhatLiesOutsideThePicture) {
  EXPECT_EQ(
      pixelAt(pictureOf(filtered(R"(<feGaussianBlur stdDeviation="9"/>)",
                                 R"(<rect x="-99" y="-99" width="300" height="300" fill="red"/>)")),
              0, 0),
      kRed);
  expectTwins({{filtered(R"(<feOffset dx="500"/>)", R"(<rect x="-500" width="9" height="9"/>)"),
                R"(<rect width="9" height="9"/>)"}});
}

TEST(SvgEffects, SkipsAPrimitiveWhoseNameIsInTheWrongCase) {
  for (const std::string name : {"fegaussianblur", "femerge", "feblend", "FeFlood"}) {
    expectTwins(
        {{filtered(R"(<feOffset dx="1"/><)" + name + "/>", R"(<rect width="20" height="20"/>)"),
          R"(<rect x="1" width="20" height="20"/>)"}});
  }
}

TEST(SvgEffects, CutsAFiltersResultAndNotItsInput) {
  const auto blurred = [](const char* region, const char* subregion) {
    return fmt::format(
        R"x(<filter id="f" {}><feGaussianBlur stdDeviation="3" {}/><feOffset dx="5" x="0" width="99"/></filter>
                           <rect width="100" height="100" filter="url(#f)"/>)x",
        region, subregion);
  };
  expectTwins({{blurred(R"(x=".2" y=".2" width=".5" height=".5")", ""),
                R"(<rect x="25" y="20" width="45" height="50"/>)"},
               {blurred("", R"(x="20" y="20" width="50" height="50")"),
                R"(<rect x="25" y="20" width="50" height="50"/>)"}});
}

TEST(SvgEffects, LightsASurfaceAlikeAtAnyScale) {
  // Alpha rises by a hundredth a unit, so the surface slopes by 45 degrees.
  const std::string file = squareOf(
      R"(<linearGradient id="g"><stop stop-opacity="0"/><stop offset="1"/></linearGradient>)" +
      filtered(R"(<feDiffuseLighting surfaceScale="100" color-interpolation-filters="sRGB">
                  <feDistantLight azimuth="180" elevation="45"/></feDiffuseLighting>)",
               R"x(<rect width="100" height="100" fill="url(#g)"/>)x"));
  // The specification's kernel measures a slope over two pixels, which doubles it.
  const double expected = 255 * 3 / std::sqrt(10.0);
  for (const int side : {25, 50}) {
    const StraightImage image = drawn(file, fmt::format(R"(, "width": {})", side)).image;
    const Rgba middle = pixelAt(image, side / 2, side / 2);
    EXPECT_NEAR(middle.r, expected, 3) << side;
  }
}

TEST(SvgEffects, PaintsFarFromAShortOrFlattenedGradient) {
  for (const char* gradient :
       {R"(linearGradient x1="-9" x2="-8.5")", R"(radialGradient cx="-9" cy="0" r=".01")",
        R"x(radialGradient r="9" gradientTransform="translate(0 2e7) skewY(-90)")x"}) {
    const std::string_view name = std::string_view(gradient).substr(0, 14);
    expectTwins({{fmt::format(R"x(<{} id="g" gradientUnits="userSpaceOnUse"><stop stop-color="red"/>
                      <stop offset="1" stop-color="blue" stop-opacity=".2"/></{}>
                      <rect width="100" height="100" fill="url(#g)"/>)x",
                              gradient, name),
                  R"(<rect width="100" height="100" fill="blue" opacity=".2"/>)"}});
  }
}

TEST(SvgEffects, FadesACrispLineThatIsThinnerThanAPixel) {
  expectTwins(
      {{R"(<path d="M0 9.5h50" stroke="red" stroke-width=".2" shape-rendering="crispEdges"/>)",
        R"(<rect y="9" width="50" height="1" fill="red" opacity=".2"/>)"}});
}

TEST(SvgEffects, LeavesTheBackgroundOutOfTheRootsEffects) {
  const auto underRoot = [](const char* css) {
    return fmt::format(
        R"(<style>svg {{ background: blue; {} }}</style><rect width="100" height="100" fill="red"/>)",
        css);
  };
  const std::string page = R"(<rect width="100" height="100" fill="blue"/>)";
  expectTwins({{underRoot("opacity: .2"),
                page + R"(<rect width="100" height="100" fill="red" opacity=".2"/>)"},
               {underRoot("border-radius: 30%"),
                page + R"(<rect width="100" height="100" rx="30" fill="red"/>)"}},
              1);
}

TEST(SvgEffects, BlursAlikeAtAnyAngleAndWidth) {
  const std::string blurred =
      filtered(R"(<feGaussianBlur stdDeviation="6"/>)", R"(<circle cx="50" cy="50" r="20"/>)");
  expectTwins({{R"x(<g transform="rotate(45 50 50)">)x" + blurred + "</g>", blurred}}, 4);
  // One sigma from an edge, a Gaussian leaves 15.9%. Here that is 400 pixels.
  const std::string edge = squareOf(
      filtered(R"(<feGaussianBlur stdDeviation="4"/>)", R"(<path d="M0-99V99H-99V-99"/>)"));
  const StraightImage zoomed =
      renderList({500, 9}, R"({"type": "image", "src": "a", "scale": 100})", {{"a", edge}}).image;
  EXPECT_NEAR(pixelAt(zoomed, 400, 4).a, 0.159 * 255, 4);
}

TEST(SvgEffects, AppliesTheFilterFunctionsOfCss) {
  const auto with = [](const char* filter) {
    return fmt::format(R"(<rect width="9" height="9" fill="red" style="filter:{}"/>)", filter);
  };
  expectTwins(
      {{with("invert(1) opacity(50%)"), R"(<rect width="9" height="9" fill="cyan" opacity=".5"/>)"},
       {with("drop-shadow(9px 0 blue)"),
        R"(<path d="M0 0h9v9H0" fill="red"/><path d="M9 0h9v9H9" fill="blue"/>)"},
       {with("url(#missing)"), with("none")}},
      1);
}

TEST(SvgEffects, TilesAndSurvivesATileOfNothing) {
  const std::string shape = R"(<rect width="9" height="9"/>)";
  expectTwins({{filtered(R"(<feOffset x="0" y="0" width="50" height="9"/><feTile/>)", shape),
                R"(<path d="M0 0h9v100H0M50 0h9v100h-9"/>)"},
               {shape + filtered(R"(<feFlood width="0" height="0"/><feTile/>)", shape), shape}});
}

}  // namespace
}  // namespace offstage
