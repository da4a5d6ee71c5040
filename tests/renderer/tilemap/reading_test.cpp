#include <gmock/gmock.h>

#include "renderer/support/base64.hpp"
#include "renderer/tilemap/open_map.hpp"
#include "tests/deflated.hpp"
#include "tests/renderer/tilemap/map_files.hpp"
#include "tests/strings.hpp"

namespace offstage {
namespace {

using testing::HasSubstr;

std::string packedLayer(const std::vector<uint32_t>& gids) {
  const std::string packed =
      deflated({reinterpret_cast<const char*>(gids.data()), 4 * gids.size()});
  return R"(<layer><data encoding="base64" compression="zlib">)" + encodeBase64(packed) +
         "</data></layer>";
}

TEST(TileCells, KeepEveryCellAsTheyWiden) {
  constexpr int kSide = 300;
  TileCells::Writer writer;
  for (int i = 0; i < kSide * kSide; ++i) writer.set(i % kSide - 20, i / kSide - 7, 3 * i);
  const TileCells cells = writer.finish();
  TileCells::Reader reader(cells);
  for (int i = 0; i < kSide * kSide; ++i) {
    ASSERT_EQ(cells.gids()[reader.at(i % kSide - 20, i / kSide - 7)], 3U * i);
  }
  EXPECT_EQ(reader.at(-900, 900), 0U);
  EXPECT_EQ(cells.bounds(), PixelRect::fromSize(-20, -7, kSide, kSide));
}

TEST(MapFiles, AreParsedOnceAndCostWhatIsInView) {
  const Limits limits;
  MapLibrary library(limits, CacheBudget());
  const auto workOfWindow = [&](int side, const std::string& kind) {
    const std::string text = mapOf(
        {side, side},
        tilesetWith() + packedLayer(std::vector<uint32_t>(static_cast<size_t>(side) * side, 1)),
        R"(tilewidth="8" tileheight="8" orientation=")" + kind + "\"");
    const Asset file{"map.tmx", text, digestOfBytes(text)};
    WorkMeter work(limits.maxWork);
    const auto parsed = library.map(file, work);
    EXPECT_EQ(library.map(file, work), parsed);
    Files files = filesWith(text);
    AssetLoader assets(files);
    const auto openImage = [](const AssetPtr&) { return MapSheet::Source{{}, {24, 8}}; };
    OpenMap map(parsed, std::nullopt, {"map.tmx", assets, library, work, openImage});
    const PixelRect window =
        PixelRect::fromSize(map.box().right / 16 * 8, map.box().bottom / 16 * 8, 64, 64);
    const double drawing = map.at(0).survey({window}, work).work;
    EXPECT_GT(drawing, window.area());
    return work.repeatedWork() + drawing;
  };
  for (const char* kind : {"orthogonal", "isometric", "staggered", "hexagonal"}) {
    EXPECT_EQ(workOfWindow(800, kind), workOfWindow(80, kind)) << kind;
  }
}

TEST(MapFiles, ReadOnlyTheFilesThatAreUsed) {
  const std::string unused = R"(<tileset firstgid="9" source="gone.tsx"/>
      <imagelayer visible="0"><image source="gone.png"/></imagelayer>)";
  const Files files = filesWith(mapOf({1, 1}, tilesetWith() + unused + csvLayer("3")));
  EXPECT_EQ(pixelAt(render(mapDocument(), files).image, 0, 0), kBlueTile);
}

TEST(MapFiles, MayBeOldOrSavedByOtherTools) {
  const std::string embedded = R"(<tileset tilewidth="8" tileheight="8"><image format="png">
      <data encoding="base64">)" +
                               encodeBase64(threeTiles()) + "\n</data></image></tileset>";
  const std::string utf16 = asUtf16(mapOf({2, 1}, tilesetWith() + csvLayer("1,3")));
  for (const std::string& map :
       {"\xEF\xBB\xBF" + mapOf({2, 1}, embedded + csvLayer("\r\n 1, 3\r\n")), utf16,
        std::string(R"({"width": 2, "height": 1, "tilewidth": 8, "tileheight": 8,
               "layers": [{"type": "tilelayer", "data": [1.0, 2]}],
               "tilesets": [{"firstgid": 1, "image": ".\\tiles.png", "tilewidth": 8, "tileheight": 8,
                             "tiles": {"1": {"animation": [{"tileid": 2, "duration": 5}]}}}]})")}) {
    const StraightImage image = render(mapDocument(), filesWith(map)).image;
    EXPECT_EQ(pixelAt(image, 0, 0), kRedTile);
    EXPECT_EQ(pixelAt(image, 8, 0), kBlueTile);
  }
}

TEST(MapFiles, AreRefusedWithTheCause) {
  using enum ErrorCode;
  const auto withLayer = [](const std::string& layer) {
    return mapOf({2, 1}, tilesetWith() + layer);
  };
  const auto withTileset = [](const std::string& source) {
    return mapOf({1, 1}, R"(<tileset source=")" + source + R"("/>)" + csvLayer("1"));
  };
  const auto packed = [](const std::string& compression, const std::string& data) {
    return fmt::format(R"(<layer><data encoding="base64" compression="{}">{}</data></layer>)",
                       compression, data);
  };
  const std::vector<std::tuple<std::string, ErrorCode, std::string>> cases{
      {threeTiles(), UnsupportedFormat, "a Tiled map in XML or JSON is needed"},
      {tilesetWith(), UnsupportedFormat, "it is a Tiled tileset"},
      {R"({"type": "world", "maps": []})", UnsupportedFormat, "a Tiled world"},
      {mapOf({1, 1}, "", R"(orientation="oblique")"), UnsupportedFormat, "oblique"},
      {"<map>\n<layer>\n</map>", InvalidAsset, "line 3"},
      {"{\"data\": [1,\n2],\n oops}", InvalidAsset, "line 3"},
      {mapOf({1, 1}, "", R"(tileheight="8")"), InvalidAsset, R"(the map has no "tilewidth")"},
      {withLayer(csvLayer("1", R"(name="a")")), InvalidAsset,
       R"(layer "a": its data has 1 cells, but 2x1 needs 2)"},
      {withLayer(csvLayer("1,-1")), InvalidAsset, R"("-1", which is not the number of a tile)"},
      {withLayer(csvLayer("1,1", R"(opacity="0,5")")), InvalidAsset, R"("opacity" is "0,5")"},
      {withLayer(packedLayer(std::vector<uint32_t>(1 << 20))), InvalidAsset, "too many cells"},
      {withLayer(packed("zlib", "eJxjZA==")), InvalidAsset, "compressed data is damaged"},
      {withLayer(packed("zstd", "KLUv/Q==")), InvalidAsset, "compressed data is damaged"},
      {withLayer(packed("lzma", "AAAA")), InvalidAsset, "one of none, zlib, gzip, zstd"},
      {withLayer(packed("", "AAAA")), InvalidAsset, "the middle of a cell"},
      {mapOf({100'000, 100'000}, csvLayer("1")), LimitExceeded, "10000000000 cells"},
      {mapOf({1 << 24, 1}, "", R"(tilewidth="64" tileheight="8")"), InvalidAsset,
       "from its origin"},
      {withTileset("gone.tsx"), AssetNotFound, "gone.tsx"},
      {withTileset("C:\\art\\a.tsx"), AssetForbidden, "only a relative path"},
      {withTileset("map.tmx"), UnsupportedFormat, "a Tiled tileset in XML or JSON is needed"},
  };
  for (const auto& [map, code, words] : cases) {
    const Error error = refusalOf(mapDocument(), filesWith(map));
    EXPECT_EQ(error.code, code) << words;
    EXPECT_EQ(error.pointer, "/scene/src");
    EXPECT_THAT(messageOf(error), HasSubstr(words));
    EXPECT_THAT(messageOf(error), HasSubstr(R"(map "map.tmx": )"));
  }
}

}  // namespace
}  // namespace offstage
