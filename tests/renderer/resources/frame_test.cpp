#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/renderer/pixel_checks.hpp"

namespace offstage {
namespace {

using testing::HasSubstr;

constexpr Rgba kNeighbour{255, 0, 255, 255};

// 50x60, with ink in the 30x40 at (12, 13).
Rgba inkAt(int u, int v) { return {u * 8, 40 + v * 5, (u * v) % 200, 255}; }
Rgba heroAt(int x, int y) {
  return x >= 12 && x < 42 && y >= 13 && y < 53 ? inkAt(x - 12, y - 13) : Rgba{};
}

std::string plistWith(int format, const std::string& entry) {
  return fmt::format(
      "<plist><dict><key>frames</key><dict><key>hero</key><dict>{}</dict></dict><key>metadata</key>"
      "<dict><key>format</key><integer>{}</integer></dict></dict></plist>",
      entry, format);
}

Files atlasFiles() {
  const auto page = [](bool clockwise) {
    return pngOf(imageOf({64, 64}, [=](int x, int y) {
      if (x < 10 || x >= 50 || y < 20 || y >= 50) return kNeighbour;
      return clockwise ? inkAt(y - 20, 49 - x) : inkAt(49 - y, x - 10);
    }));
  };
  return {{"hero.png", pngOf(imageOf({50, 60}, heroAt))},
          {"art/cocos.png", page(true)},
          {"art/cocos.plist",
           plistWith(2,
                     "<key>frame</key><string>{{10,20},{30,40}}</string><key>rotated</key><true/>"
                     "<key>offset</key><string>{2,-3}</string><key>sourceSize</"
                     "key><string>{50,60}</string>")},
          {"gdx.png", page(false)},
          {"gdx.atlas",
           "gdx.png\nsize:64,64\nhero\nbounds:10,20,30,40\noffsets:12,7,50,60\nrotate:true\n"
           "stray\nbounds:60,0,5,5\nitems/small/coin.png\nbounds:0,0,1,1\n"},
          {"first.json", R"({"frames":{"other":{"frame":{"x":0,"y":0,"w":1,"h":1}}},
          "meta":{"image":"gdx.png","related_multi_packs":["art/double.json"]}})"},
          {"art/double.json",
           R"({"frames":{"hero":{"frame":{"x":10,"y":20,"w":30,"h":40},"rotated":true,
          "spriteSourceSize":{"x":12,"y":13},"sourceSize":{"w":50,"h":60}}},
          "meta":{"image":"cocos.png","scale":"2"}})"}};
}

RenderedFrame renderHero(const std::string& src, const std::string& members,
                         PixelSize size = {50, 60}) {
  return renderList(size,
                    fmt::format(R"({{"type":"image","src":"{}",{}{}}})", src,
                                src.ends_with(".png") ? "" : R"("frame":"hero",)", members),
                    atlasFiles());
}

TEST(AtlasFrames, AreTurnedBackAndPadded) {
  for (const char* src : {"art/cocos.plist", "gdx.atlas"}) {
    EXPECT_EQ(renderHero(src, R"("x":0)").image, imageOf({50, 60}, heroAt)) << src;
  }
}

// With y up, cocos2d-x puts this quad at (12,7)-(42,47), and at (8,7)-(38,47) when it is flipped.
TEST(AtlasFrames, LieWhereCocosPutsThem) {
  EXPECT_EQ(coveredBounds(renderHero("art/cocos.plist", R"("flipX":true)").image),
            (PixelRect{8, 13, 38, 53}));
  const auto frame = render(R"({"width":50,"height":100,"yAxis":"up",
      "scene":{"type":"image","src":"art/cocos.plist","frame":"hero"}})",
                            atlasFiles());
  EXPECT_EQ(coveredBounds(frame.image), (PixelRect{12, 100 - 47, 42, 100 - 7}));
  EXPECT_EQ(pixelAt(frame.image, 12, 100 - 8), inkAt(0, 39));
  EXPECT_EQ(pixelAt(frame.image, 12, 100 - 47), inkAt(0, 0));
}

TEST(AtlasFrames, DrawAsTheOriginalDoes) {
  for (const char* how : {R"("scale":0.37,"x":0.3)", R"("scale":1.7,"rotation":25,"x":20)",
                          R"("crop":[12,13,30,40],"width":47,"radius":6)",
                          R"("width":30,"height":50,"fit":"cover","flipY":true)",
                          R"("slice":15,"width":45,"height":40)",
                          R"("repeat":true,"width":200,"height":200,"scale":0.3)",
                          R"("progress":{"type":"radial","value":0.6})"}) {
    EXPECT_EQ(renderHero("art/cocos.plist", how).image, renderHero("hero.png", how).image) << how;
  }
}

TEST(AtlasFrames, AreMeasuredOverTheirScaleAndFoundInRelatedPacks) {
  EXPECT_EQ(renderHero("first.json", R"("scale":2)").image, imageOf({50, 60}, heroAt));
  EXPECT_EQ(renderHero("first.json", R"("scale":2,"crop":[6,7,15,19])", {30, 38}).image,
            imageOf({30, 38}, [](int x, int y) { return inkAt(x, y + 1); }));
  EXPECT_EQ(renderHero("first.json", R"("scale":2,"width":25,"height":30,"fit":"none")").image,
            imageOf({50, 60}, heroAt));
  EXPECT_EQ(renderHero("first.json", R"("scale":2,"width":50,"height":30,"repeat":true)", {100, 60})
                .image,
            imageOf({100, 60}, [](int x, int y) { return heroAt(x % 50, y); }));
}

TEST(AtlasFrames, ShowNothingOutsideTheirPolygon) {
  const auto ownAt = [](int x, int y) { return x < 4 || y < 4 ? inkAt(x, y) : Rgba{}; };
  const Files files{
      {"l.png",
       pngOf(imageOf({8, 8},
                     [&](int x, int y) { return ownAt(x, y).a > 0 ? ownAt(x, y) : kNeighbour; }))},
      {"l.plist",
       plistWith(3,
                 "<key>textureRect</key><string>{{0,0},{8,8}}</string><key>vertices</key>"
                 "<string>0 0 8 0 8 4 4 4 4 8 0 8</string><key>triangles</key><string>0 1 2 0 3 2 "
                 "0 3 4 0 4 5</string>")}};
  EXPECT_EQ(renderList({8, 8}, R"({"type":"image","src":"l.plist","frame":"hero"})", files).image,
            imageOf({8, 8}, ownAt));
}

TEST(AtlasFrames, AreNotPremultipliedTwice) {
  const Files files{{"p.png", flatPng({1, 1}, {128, 0, 0, 128})},
                    {"p.atlas", "p.png\nsize:1,1\npma:true\ndot\nbounds:0,0,1,1"}};
  const auto frame = renderList({1, 1}, R"({"type":"image","src":"p.atlas","frame":"dot"})", files);
  EXPECT_EQ(pixelAt(frame.image, 0, 0), (Rgba{255, 0, 0, 128}));
}

TEST(AtlasFrames, FindTheirPageBesideThemWhenItsPathIsAbsoluteOrAbsent) {
  Files files{{"art/s.png", pngOf(imageOf({2, 2}, inkAt))}};
  for (const std::string meta : {R"(,"meta":{"image":"/home/ann/s.png"})",
                                 R"(,"meta":{"image":"C:\\Art\\s.png"})", R"(,"meta":{})", ""}) {
    files.bytes["art/s.json"] =
        R"({"frames":{"a":{"frame":{"x":0,"y":0,"w":2,"h":2}}})" + meta + "}";
    EXPECT_EQ(renderList({2, 2}, R"({"type":"image","src":"art/s.json","frame":"a"})", files).image,
              imageOf({2, 2}, inkAt))
        << meta;
  }
}

TEST(AtlasFrames, MistakesNameTheFileAndTheCause) {
  const std::array<const char*, 3> cases[] = {
      {R"("src":"gdx.atlas","frame":"hreo")", "frame",
       R"(has no frame "hreo" (did you mean "hero"?))"},
      {R"("src":"gdx.atlas","frame":"coin")", "frame", R"(you mean "items/small/coin.png"?)"},
      {R"("src":"first.json","frame":"zzz")", "frame", R"(it has "other", "hero")"},
      {R"("src":"gdx.atlas","frame":"stray")", "frame",
       R"(atlas "gdx.atlas": frame "stray": its region [60, 0, 5, 5] lies outside)"},
      {R"("src":"gdx.atlas")", "src", "is an atlas, not an image"},
      {R"("src":"hero.png","frame":"hero")", "frame", "is a plain image"},
      {R"("src":"cut.json","frame":"hero")", "src", R"(atlas "cut.json": )"},
      {R"("src":"hero.png","slice":26)", "slice", "must fit inside the image"}};
  Files files = atlasFiles();
  files.bytes["cut.json"] = R"({"frames":)";
  for (const auto& [members, key, cause] : cases) {
    const Error error = refusalOf(
        fmt::format(R"({{"width":9,"height":9,"scene":{{"type":"image",{}}}}})", members), files);
    EXPECT_THAT(messageOf(error), HasSubstr(cause));
    EXPECT_EQ(error.pointer, std::string("/scene/") + key);
  }
}

}  // namespace
}  // namespace offstage
