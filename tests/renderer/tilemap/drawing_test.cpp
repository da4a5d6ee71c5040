// tests/browser/maps/maps.test.js compares with Tiled. This has what its renderer cannot show.
#include <gmock/gmock.h>

#include <random>

#include "tests/renderer/pixel_checks.hpp"
#include "tests/renderer/tilemap/map_files.hpp"
#include "tests/strings.hpp"

namespace offstage {
namespace {

using testing::HasSubstr;

// Green diamonds of 16x8 that fit together exactly, between red and blue ones.
std::string threeDiamonds() {
  return pngOf(imageOf({48, 8}, [](int x, int y) {
    const bool inside = std::abs(x % 16 - 7.5) / 2 + std::abs(y - 3.5) < 4;
    return inside ? std::array{kRedTile, kGreenTile, kBlueTile}[x / 16] : Rgba{};
  }));
}

TEST(TileMaps, HaveNoSeamsAtAnyScaleAngleOrPosition) {
  constexpr int kSide = 300;
  const std::string ground = csvLayer(repeated("2,", kSide * kSide));
  const std::string diamonds =
      R"(<tileset firstgid="1" tilewidth="16" tileheight="8"><image source="d.png"/></tileset>)";
  Files files = filesWith(mapOf({kSide, kSide}, tilesetWith() + ground));
  files.bytes["d.png"] = threeDiamonds();
  for (const std::string kind : {"isometric", "staggered"}) {
    files.bytes[kind] = mapOf({kSide, kSide}, diamonds + ground,
                              R"(tilewidth="16" tileheight="8" orientation=")" + kind + "\"");
  }
  std::mt19937 random(1);
  const auto between = [&](double from, double to) {
    return from + (to - from) * static_cast<double>(random() % 10'000) / 10'000;
  };
  for (int i = 0; i < 72; ++i) {
    const double scale = std::exp2(between(-3.4, 3));
    const std::string node = fmt::format(
        R"({{"type":"tilemap","src":"{}","anchor":[0.5,0.5],"x":{},"y":{},"scale":[{},{}],)"
        R"("rotation":{},"sampling":"{}","opacity":0.6}})",
        std::array{"map.tmx", "isometric", "staggered"}[i % 3], between(30, 34), between(30, 34),
        scale, i % 5 == 0 ? 1.3 * scale : scale, i % 2 == 0 ? 0 : between(0, 360),
        i % 4 < 2 ? "smooth" : "nearest");
    const StraightImage expected = flatImage({64, 64}, {30, 200, 30, 153});
    const StraightImage image = renderScene({64, 64}, node, files).image;
    EXPECT_NEAR(coveredArea(image), coveredArea(expected), 0.5 / 255) << node;
    // The colours at the edge of a shrunk diamond were rounded at a low alpha.
    EXPECT_LE(differenceOf(image, expected).largest, 2) << node;
  }
}

TEST(TileMaps, AreScaledAsOnePictureWouldBe) {
  const auto art = [](int x, int y) {
    return Rgba{static_cast<int>(128 + 120 * std::sin(x / 9.0)),
                static_cast<int>(128 + 120 * std::sin(y / 13.0)), (x + y) / 8, 255};
  };
  std::string cells;
  for (int gid = 1; gid <= 100 * 80; ++gid) cells += fmt::format("{},", gid);
  const Files files{{"tiles.png", pngOf(imageOf({800, 640}, art))},
                    {"map.tmx", mapOf({100, 80}, tilesetWith() + csvLayer(cells))}};
  for (const auto& [fields, levels] :
       {std::pair{R"("x":-200,"y":-200)", 0},
        {R"("width":500)", 1},
        {R"("width":100)", 4},
        {R"("scale":3,"x":-600,"y":-600)", 1},
        {R"("scale":3,"x":-600.4,"y":-600,"sampling":"nearest")", 0},
        {R"("anchor":[0.5,0.5],"x":200,"y":160,"rotation":31)", 2}}) {
    const auto drawn = [&, own = fields](const char* type, const char* src) {
      return renderScene({400, 320},
                         fmt::format(R"({{"type":"{}","src":"{}",{}}})", type, src, own), files)
          .image;
    };
    EXPECT_LE(differenceOf(drawn("tilemap", "map.tmx"), drawn("image", "tiles.png")).largest,
              levels)
        << fields;
  }
}

TEST(TileMaps, KeepSolidEdgesWhenSomethingHangsOverThem) {
  const std::string object = R"(<objectgroup><object gid="1" x="0" y="0"/></objectgroup>)";
  const Files files = filesWith(mapOf({2, 1}, tilesetWith() + csvLayer("2,2") + object));
  const StraightImage image =
      renderScene({64, 64}, R"({"type":"tilemap","src":"map.tmx","scale":4,"y":32})", files).image;
  EXPECT_EQ(pixelAt(image, 63, 32), kGreenTile);
  EXPECT_EQ(pixelAt(image, 10, 31), kRedTile);
  EXPECT_EQ(pixelAt(image, 63, 31), Rgba{});
}

TEST(TileMaps, StayUprightWhereYPointsUp) {
  const Files files = filesWith(mapOf({1, 2}, tilesetWith() + csvLayer("1,3")));
  const StraightImage image = render(mapDocument("", R"(,"yAxis":"up")"), files).image;
  EXPECT_EQ(image, render(mapDocument(), files).image);
  EXPECT_EQ(pixelAt(image, 0, 0), kRedTile);
  EXPECT_EQ(render(mapDocument(R"(,"height":48)"), files).image.size(), (PixelSize{24, 48}));
}

TEST(TileMaps, ChangeFrameExactlyWhenItsTimeIsUp) {
  const Files files = filesWith(mapOf({1, 1}, tilesetWith(R"(<tile id="0"><animation>
      <frame tileid="1" duration="100"/><frame tileid="2" duration="190"/></animation></tile>)") +
                                                  csvLayer("1")));
  for (const auto& [time, color] : {std::pair{0.0, kGreenTile},
                                    {0.099, kGreenTile},
                                    {0.1, kBlueTile},
                                    {0.29, kGreenTile},
                                    {0.58, kGreenTile},
                                    {2900.2, kBlueTile}}) {
    EXPECT_EQ(
        pixelAt(render(mapDocument("", fmt::format(R"(,"time":{})", time)), files).image, 4, 4),
        color)
        << time;
  }
}

TEST(TileMaps, DrawTheLayersThatAreNamed) {
  const Files files =
      filesWith(mapOf({4, 1},
                      tilesetWith() + csvLayer("1,0,0,0", R"(name="ground")") +
                          R"(<group name="roofs" visible="0">)" + csvLayer("0,2,0,0") +
                          csvLayer("0,0,3,0", R"(name="secret" visible="0")") + "</group>",
                      R"(tilewidth="8" tileheight="8" backgroundcolor="#80ffffff")"));
  const auto row = [&](const std::string& fields) {
    const StraightImage image = render(mapDocument(fields), files).image;
    return std::array{pixelAt(image, 0, 0), pixelAt(image, 8, 0), pixelAt(image, 16, 0)};
  };
  constexpr Rgba kPaper{255, 255, 255, 128};
  EXPECT_EQ(row(""), (std::array{kRedTile, kPaper, kPaper}));
  EXPECT_EQ(row(R"(,"layers":["roofs"])"), (std::array{Rgba{}, kGreenTile, Rgba{}}));
  EXPECT_EQ(row(R"(,"layers":["secret","ground"])"), (std::array{kRedTile, Rgba{}, kBlueTile}));
  const Error error = refusalOf(mapDocument(R"(,"layers":["grond"])"), files);
  EXPECT_EQ(error.pointer, "/scene/layers");
  EXPECT_THAT(error.detail, HasSubstr(R"(did you mean "ground")"));
}

// Tiled 1.9 added these three.
TEST(TileMaps, FitAPartOfAnImageToTheCell) {
  const auto drawn = [](const std::string& attributes) {
    const std::string tileset =
        "<tileset " + attributes +
        R"(><tile id="0" x="8" y="0" width="4" height="8"><image source="tiles.png"/></tile></tileset>)";
    const StraightImage image =
        render(mapDocument(), filesWith(mapOf({1, 1}, tileset + csvLayer("1"),
                                              R"(tilewidth="16" tileheight="16")")))
            .image;
    const PixelRect bounds = coveredBounds(image);
    EXPECT_EQ(pixelAt(image, bounds.left, bounds.top), kGreenTile);
    return bounds;
  };
  EXPECT_EQ(drawn(""), (PixelRect{0, 8, 4, 16}));
  EXPECT_EQ(drawn(R"(tilerendersize="grid")"), (PixelRect{0, 0, 16, 16}));
  EXPECT_EQ(drawn(R"(tilerendersize="grid" fillmode="preserve-aspect-fit")"),
            (PixelRect{4, 0, 12, 16}));
}

TEST(TileMaps, TakeTilesFromAnSvg) {
  Files files = filesWith(mapOf({1, 1}, tilesetWith() + csvLayer("2")));
  files.bytes["tiles.png"] = R"(<svg xmlns="http://www.w3.org/2000/svg" width="16" height="8">
      <rect x="8" width="8" height="8" fill="#1e1ec8"/></svg>)";
  EXPECT_EQ(pixelAt(render(mapDocument(), files).image, 0, 0), kBlueTile);
}

TEST(TileMaps, WarnOfWhatIsLeftOut) {
  const auto warningOf = [](const std::string& layer, const std::string& fields = "") {
    const auto warnings =
        render(mapDocument(fields), filesWith(mapOf({1, 1}, tilesetWith() + layer))).warnings;
    return warnings.empty() ? "" : warnings[0].detail;
  };
  const std::string shapes =
      R"(<objectgroup name="walls"><object width="4" height="4"/></objectgroup>)";
  EXPECT_EQ(warningOf(shapes), "");
  EXPECT_THAT(warningOf(shapes, R"(,"layers":["walls"])"), HasSubstr(R"("walls" has shapes)"));
  EXPECT_THAT(warningOf("<objectgroup><object><text>Hi</text></object></objectgroup>"),
              HasSubstr("text objects"));
  EXPECT_THAT(warningOf(csvLayer("4")), HasSubstr("such as gid 4"));
  EXPECT_THAT(warningOf(csvLayer("1", R"(mode="multiply")")),
              HasSubstr(R"(blend mode "multiply")"));
  EXPECT_EQ(warningOf(csvLayer("4", R"(visible="0")")), "");
}

}  // namespace
}  // namespace offstage
