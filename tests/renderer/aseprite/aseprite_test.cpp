#include <gmock/gmock.h>

#include "renderer/aseprite/aseprite_painter.hpp"
#include "tests/error_of.hpp"
#include "tests/renderer/aseprite/aseprite_files.hpp"
#include "tests/renderer/pixel_checks.hpp"

namespace offstage {
namespace {

using ase::bytes;
using ase::cel;
using ase::frame;
using ase::layer;
using testing::ElementsAre;
using testing::HasSubstr;

std::string bytesOf(std::initializer_list<Rgba> colors) {
  std::string pixels;
  for (const Rgba& color : colors) pixels += bytes({color.r, color.g, color.b, color.a});
  return pixels;
}

std::string dot(const ase::Cel& where, Rgba color) { return cel(where, 1, 1, bytesOf({color})); }

// Of every frame in turn, row by row.
std::vector<Rgba> pixelsOf(const std::string& bytesOfFile, const Limits& limits = {}) {
  const AsepriteFile file = readAseprite(bytesOfFile, limits);
  WorkMeter work(limits.maxWork);
  AsepritePainter painter(file, limits, work);
  std::vector<Rgba> pixels;
  for (size_t index = 0; index < file.frames.size(); ++index) {
    const StraightImage image = painter.nextFrame();
    for (int at = 0; at < image.size().area(); ++at)
      pixels.push_back(pixelAt(image, at % image.width, at / image.width));
  }
  return pixels;
}

std::string faultOf(const std::string& file, const Limits& limits = {}) {
  return failureOf([&] { pixelsOf(file, limits); });
}

TEST(Aseprite, BlendsAsItsOwnExportDoes) {
  // What Aseprite exported for these two colours in each mode, in the order of their numbers.
  constexpr int kExported[][3] = {
      {102, 184, 180}, {53, 172, 47},   {147, 236, 184}, {84, 232, 61},   {98, 184, 51},
      {102, 225, 180}, {148, 242, 117}, {23, 218, 31},   {84, 232, 143},  {89, 228, 72},
      {28, 87, 159},   {116, 111, 168}, {58, 213, 224},  {128, 197, 112}, {110, 192, 188},
      {89, 216, 42},   {177, 242, 201}, {23, 87, 31},    {208, 242, 57}};
  for (int mode = 0; const auto& [red, green, blue] : kExported) {
    const std::string file =
        ase::file({}, {frame({layer(), layer({.blend = mode}), dot({0}, {97, 233, 27, 163}),
                              dot({1}, {103, 179, 194, 223})})});
    EXPECT_THAT(pixelsOf(file), ElementsAre(Rgba{red, green, blue, 243})) << mode;
    ++mode;
  }
}

TEST(Aseprite, ReadsGreyAndIndexedColor) {
  EXPECT_THAT(
      pixelsOf(ase::file({2, 1, 16}, {frame({layer(), cel({}, 2, 1, bytes({9, 255, 200, 40}))})})),
      ElementsAre(Rgba{9, 9, 9, 255}, Rgba{200, 200, 200, 40}));
  const auto indexed = [](int layerFlags, const std::string& colors) {
    const std::string both = cel({}, 2, 1, bytes({0, 1}));
    return pixelsOf(ase::file({.width = 2, .depth = 8, .transparentIndex = 1},
                              {frame({colors, layer({layerFlags}), both}),
                               frame({ase::palette(0, bytesOf({kBlue})), both})}));
  };
  EXPECT_THAT(indexed(1, ase::palette(0, bytesOf({kRed, kLime}))),
              ElementsAre(kRed, kClear, kBlue, kClear));
  // A background has no transparent index. This palette is of the oldest kind, with 6 bits.
  EXPECT_THAT(indexed(9, ase::chunk(0x0011, bytes({1, 0, 0, 2, 63, 0, 0, 0, 63, 0}))),
              ElementsAre(kRed, kLime, kBlue, kLime));
}

TEST(Aseprite, LeavesOutHiddenLayersGroupsAndReferences) {
  const std::string file = ase::file(
      {.width = 4},
      {frame({layer({0}), layer({65}), layer({.flags = 0, .type = 1}), layer({.level = 1}), layer(),
              dot({0, 0}, kRed), dot({1, 1}, kRed), dot({3, 2}, kRed), dot({4, 3}, kLime)})});
  EXPECT_THAT(pixelsOf(file), ElementsAre(kClear, kClear, kClear, kLime));
}

TEST(Aseprite, AGroupHasAnOpacityOnlyIfTheHeaderSaysSo) {
  const auto painted = [](int flags) {
    return pixelsOf(
        ase::file({.width = 2, .flags = flags},
                  {frame({layer({.type = 1, .opacity = 51}), layer({.level = 1}),
                          layer({.level = 1}), layer({.opacity = 102}), dot({1}, kRed),
                          dot({2}, kLime), dot({.layer = 3, .x = 1, .opacity = 128}, kBlue)})}));
  };
  EXPECT_THAT(painted(0), ElementsAre(kLime, Rgba{0, 0, 255, 128}));
  EXPECT_THAT(painted(1), ElementsAre(kLime, Rgba{0, 0, 255, 51}));
  EXPECT_THAT(painted(3), ElementsAre(Rgba{0, 255, 0, 51}, Rgba{0, 0, 255, 51}));
}

TEST(Aseprite, CelsMayBeRawLinkedReorderedOrOffTheCanvas) {
  const std::string raw = ase::celOfType({0, -1}, 0, ase::words({2, 1}) + bytesOf({kBlue, kRed}));
  const auto link = [](const ase::Cel& where) { return ase::celOfType(where, 1, ase::words({0})); };
  const std::string file =
      ase::file({.width = 2},
                {frame({layer(), layer(), raw, dot({1}, kLime)}),
                 frame({link({.x = -1, .zIndex = 1}), link({1})}), frame({link({0})}), frame({})});
  EXPECT_THAT(pixelsOf(file),
              ElementsAre(kLime, kClear, kRed, kClear, kBlue, kRed, kClear, kClear));
}

std::string tilemapOf(int tilesetFlags, const std::string& cells) {
  const std::string tiles = deflated(ase::zeros(16) + bytesOf({kRed, kLime, kBlue, kClear}));
  const std::string tileset =
      ase::chunk(0x2023, ase::longs({0, tilesetFlags, 2}) + ase::words({2, 2, 1}) + ase::zeros(14) +
                             ase::text("") + ase::longs({std::ssize(tiles)}) + tiles);
  const std::string map = ase::words({2, 1, 32}) +
                          ase::longs({0x1fffffff, 0x80000000, 0x40000000, 0x20000000}) +
                          ase::zeros(10) + deflated(cells);
  return ase::file({2, 2}, {frame({tileset, layer({.type = 2}), ase::celOfType({0, -2}, 3, map)})});
}

TEST(Aseprite, PaintsTilesWithTheirFlips) {
  const auto tile = [](int64_t cell) { return pixelsOf(tilemapOf(6, ase::longs({1, cell}))); };
  EXPECT_THAT(tile(1), ElementsAre(kRed, kLime, kBlue, kClear));
  EXPECT_THAT(tile(0x80000001), ElementsAre(kLime, kRed, kClear, kBlue));
  EXPECT_THAT(tile(0x40000001), ElementsAre(kBlue, kClear, kRed, kLime));
  EXPECT_THAT(tile(0xa0000001), ElementsAre(kBlue, kRed, kClear, kLime));  // A quarter turn.
  EXPECT_THAT(tile(2), testing::Each(kClear));
  EXPECT_THAT(faultOf(tilemapOf(5, ase::longs({1, 1}))),
              HasSubstr("its tileset is in another file"));
}

TEST(Aseprite, TagsPlayInTheirDirections) {
  std::vector<std::string> frames(5, frame({}, 20));
  frames[0] = frame({ase::tags({{"f", 1, 3},
                                {"r", 1, 3, 1, 4},
                                {"p", 1, 4, 2},
                                {"q", 1, 3, 3},
                                {"thrice", 0, 1, 2, 3},
                                {"f", 4, 9, 2}})},
                    0);
  const std::string written = ase::file({}, frames);
  const AsepriteFile file = readAseprite(written, {});
  std::vector<FrameDetails> details;
  details.reserve(file.frames.size());
  for (const AsepriteFrame& one : file.frames) details.push_back({.ms = one.ms});
  const auto is = [](const char* name, const std::vector<size_t>& steps, int plays) {
    return testing::FieldsAre(name, steps, testing::SizeIs(steps.size()), plays);
  };
  const std::vector<FrameSequence> sequences = sequencesOfTags(file.tags, details, "a", {});
  EXPECT_THAT(sequences, ElementsAre(is("a_f", {1, 2, 3}, 0), is("a_r", {3, 2, 1}, 4),
                                     is("a_p", {1, 2, 3, 4, 3, 2}, 0), is("a_q", {3, 2, 1, 2}, 0),
                                     is("a_thrice", {0, 1, 0, 1}, 1), is("a_f_2", {4}, 0)));
  EXPECT_THAT(sequences.at(4).ms,
              ElementsAre(70, 20, 70, 20));  // The header's speed stands in for 0.
  EXPECT_THROW(sequencesOfTags(file.tags, details, "a", {.maxNodes = 20}), Error);
}

TEST(Aseprite, EveryCutAndEveryLimitIsARefusal) {
  const std::string whole = tilemapOf(6, ase::longs({1, 1}));
  for (size_t size = 6; size < whole.size(); ++size) {
    EXPECT_THAT(faultOf(whole.substr(0, size)),
                HasSubstr("invalid_asset: the Aseprite file is damaged"))
        << size;
  }
  const auto with = [](const std::string& chunk) {
    return ase::file({}, {frame({layer(), chunk})});
  };
  EXPECT_THAT(faultOf(with(cel({}, 2, 1, bytesOf({kRed})))),
              HasSubstr(R"(layer "Ink" of frame 1)"));
  EXPECT_THAT(faultOf(with(cel({}, 65535, 65535, bytesOf({kRed})))),
              HasSubstr("pixels are missing"));
  EXPECT_THAT(faultOf(with(ase::celOfType({}, 1, ase::words({0})))),
              HasSubstr("linked to one that is not there"));
  EXPECT_THAT(faultOf(with(layer({.blend = 19}))),
              HasSubstr("unsupported_format: the Aseprite file has blend mode 19"));
  EXPECT_THAT(faultOf(ase::file({65535, 65535}, {frame({})})), HasSubstr("limit_exceeded"));
  EXPECT_THAT(faultOf(whole, {.maxNodes = 2}), HasSubstr("over 2 parts"));
  EXPECT_THAT(faultOf(whole, {.maxTextureBytes = 40}), HasSubstr("over 40 bytes"));
}

}  // namespace
}  // namespace offstage
