#include <gmock/gmock.h>

#include "renderer/atlas/atlas_details.hpp"
#include "tests/error_of.hpp"
#include "tests/strings.hpp"

namespace offstage {
namespace {

using testing::HasSubstr;

std::string plistOf(int format, const std::string& entry) {
  return "<?xml version=\"1.0\"?>\n<plist version=\"1.0\"><dict>\n<key>frames</key><dict>\n"
         "<key>hero</key><dict>" +
         entry + "</dict></dict>\n<key>metadata</key><dict><key>format</key><integer>" +
         std::to_string(format) +
         "</integer><key>textureFileName</key><string>p.png</string></dict></dict></plist>\n";
}

std::string plistText(const std::string& key, const std::string& value) {
  return "<key>" + key + "</key>\n<string>" + value + "</string>\n";
}

std::string sparrowOf(const std::string& size) {
  return R"(<?xml version="1.0"?><!-- from a plist --><TextureAtlas imagePath="p.png">
      <SubTexture name="hero" x="10" y="20" frameX="-12" frameY="-13" frameWidth="50" frameHeight="60" )" +
         size + "/></TextureAtlas>";
}

// In each, a 50x60 picture is trimmed to 30x40 at (12, 13), and lies at (10, 20) on p.png.
std::vector<std::pair<std::string, Turn>> heroInEveryFormat() {
  const std::string trim = R"("trimmed":true,"spriteSourceSize":{"x":12,"y":13,"w":30,"h":40},
      "sourceSize":{"w":50,"h":60})";
  const std::string entry = R"("frame":{"x":10,"y":20,"w":30,"h":40},"rotated":true,)" + trim;
  const std::string list = R"("frames":[{"filename":"hero",)" + entry + "}]";
  const std::string meta = R"(,"meta":{"image":"p.png","scale":"1"}})";
  const std::string format1 = plistText("frame", "{{10,20},{30,40}}") +
                              plistText("offset", "{2,-3}") + plistText("sourceSize", "{50, 60}");
  return {{R"({"frames":{"hero":{)" + entry + "}}" + meta, Turn::Clockwise},
          {"{" + list + meta, Turn::Clockwise},
          {R"({"textures":[{"image":"p.png",)" + list + "}]}", Turn::Clockwise},
          {R"({"frames":{"hero":{"frame":{"x":8,"y":18,"w":34,"h":44},"duration":100,)" + trim +
               "}}" + meta,
           Turn::None},
          {plistOf(0,
                   "<key>x</key><integer>10</integer><key>y</key><integer>20</integer>"
                   "<key>width</key><integer>30</integer><key>height</key><integer>40</integer>"
                   "<key>offsetX</key><real>2</real><key>offsetY</key><real>-3</real>"
                   "<key>originalWidth</key><integer>-50</integer>"
                   "<key>originalHeight</key><integer>60</integer>"),
           Turn::None},
          {sparrowOf(R"(width="30" height="40")"), Turn::None},
          {sparrowOf(R"(width="40" height="30" rotated="true")"), Turn::Clockwise},
          {plistOf(1, format1), Turn::None},
          {plistOf(2, format1 + "<key>rotated</key><true/>"), Turn::Clockwise},
          {plistOf(3, plistText("textureRect", "{{10,20},{30,40}}") +
                          plistText("spriteSize", "{30,40}") + plistText("spriteOffset", "{2,-3}") +
                          plistText("spriteSourceSize", "{50,60}") +
                          "<key>textureRotated</key><false/>"),
           Turn::None},
          {"\np.png\nsize: 64,64\nfilter: Linear,Linear\nhero\n  rotate: true\n  xy: 10, 20\n"
           "  size: 30, 40\n  orig: 50, 60\n  offset: 12, 7\n  index: -1\n",
           Turn::CounterClockwise},
          {"p.png\nsize:64,64\nhero\nbounds:10,20,30,40\noffsets:12,7,50,60\nrotate:270",
           Turn::Clockwise}};
}

std::string asSavedOnWindows(const std::string& text) {
  std::string saved = "\xEF\xBB\xBF";
  for (const char c : text) saved += c == '\n' ? "\r\n" : std::string(1, c);
  return saved;
}

std::string asSavedOnAnOldMac(std::string text) {
  std::replace(text.begin(), text.end(), '\n', '\r');
  return text;
}

TEST(Atlases, GiveTheSameFrameInEveryFormat) {
  for (const auto& [clean, turn] : heroInEveryFormat()) {
    for (const std::string& file : {clean, asSavedOnWindows(clean), asSavedOnAnOldMac(clean)}) {
      SCOPED_TRACE(file);
      const SpriteAtlas atlas = readAtlas(file, {});
      const AtlasFrame* hero = atlas.find("hero");
      ASSERT_NE(hero, nullptr);
      EXPECT_EQ(atlas.pages.at(hero->page).file, "p.png");
      EXPECT_EQ(hero->turn, turn);
      EXPECT_EQ(hero->kept, (PixelRect{12, 13, 42, 53}));
      EXPECT_EQ(hero->sourceSize, (PixelSize{50, 60}));
      EXPECT_EQ(hero->region(),
                turn == Turn::None ? (PixelRect{10, 20, 40, 60}) : (PixelRect{10, 20, 50, 50}));
    }
  }
}

TEST(Atlases, LibGdxHasPagesAndIndices) {
  const SpriteAtlas atlas = readAtlas(
      "a.png\nsize:8,8\nwalk\nbounds:0,0,2,2\nindex:1\n\n"
      "b.png\nsize:8,8\npma:true\nwalk\nindex:3\nbounds:4,0,2,2\n",
      {});
  ASSERT_EQ(atlas.frames.size(), 2);
  EXPECT_EQ(atlas.find("walk_1"), atlas.frames.data());
  EXPECT_EQ(atlas.find("walk"), atlas.frames.data());
  EXPECT_EQ(atlas.find("walk_3"), &atlas.frames[1]);
  EXPECT_EQ(atlas.pages.at(atlas.frames[1].page).file, "b.png");
  EXPECT_FALSE(atlas.pages[0].premultiplied);
  EXPECT_TRUE(atlas.pages[1].premultiplied);
}

TEST(Atlases, PlistAliasesNameTheirFrame) {
  const SpriteAtlas atlas =
      readAtlas(plistOf(3, plistText("textureRect", "{{0,0},{2,2}}") +
                               "<key>aliases</key><array><string>twin</string></array>"),
                {});
  EXPECT_EQ(atlas.find("twin"), atlas.frames.data());
}

// 30 of 51 pixels kept from 9 on have their centre 1.5 to the left.
TEST(Atlases, APlistsRoundedOffsetIsMadeExact) {
  const auto keptWith = [](const std::string& colorRect) {
    return readAtlas(
               plistOf(2, plistText("frame", "{{0,0},{30,40}}") + plistText("offset", "{-1,0}") +
                              plistText("sourceSize", "{51,40}") +
                              plistText("sourceColorRect", colorRect)),
               {})
        .frames.at(0)
        .kept;
  };
  EXPECT_EQ(keptWith("{{9,0},{30,40}}"), (PixelRect{9, 0, 39, 40}));
  EXPECT_EQ(keptWith("{{0,0},{30,40}}"), (PixelRect{10, 0, 40, 40}));
}

TEST(Atlases, APlistsPageKeepsItsResolutionSuffix) {
  for (const auto& [real, page] :
       {std::pair{"p-hd.png", "p-hd.png"}, {"p@2x.png", "p@2x.png"}, {"plain.png", "p.png"}}) {
    std::string file = plistOf(1, plistText("frame", "{{0,0},{1,1}}"));
    file.insert(file.find("<key>format"), plistText("realTextureFileName", real));
    EXPECT_EQ(readAtlas(file, {}).pages.at(0).file, page);
  }
}

TEST(Atlases, AreToldFromFilesOfOtherKinds) {
  const std::pair<std::string, std::string> cases[] = {
      {R"({"v":"5.7","fr":30,"meta":{},"layers":[{"nm":"a","nm":"b"}]})", "a Lottie animation"},
      {R"({"skeleton":{"spine":"4.1"},"bones":[],"animations":{}})", "a Spine skeleton"},
      {R"({"asset":{"version":"2.0"},"meshes":[],"textures":[{"source":0}]})", "a glTF model"},
      {R"({"images":["a.png"],"frames":[[0,0,8,8]]})", "a CreateJS sprite sheet"},
      {R"({"width":8,"height":8,"frames":{"count":2,"fps":1},"draw":[]})", "an offstage document"},
      {R"({"textures":["a.png"],"meta":{},"elements":[]})", R"(JSON with no "frames")"},
      {" \n", "it is empty"},
      {"// exported\n{}", R"(starts with "// exported)"},
      {R"({"name":"a","more":{"frames":{}}})", R"(JSON with no "frames")"},
      {"<plist><dict><key>maxParticles</key><real>9</real></dict></plist>", "particle system"},
      {"<plist><dict><key>animations</key><dict/></dict></plist>", "a list of animations"},
      {"<plist><array/></plist>", R"(a plist with no "frames")"},
      {R"(<?xml version="1.0"?><TextureAtlas imagePath="plist.png"/>)", "no <SubTexture>"},
      {"fileFormatVersion: 2\nTextureImporter:\n  size: 4, 4\n", "a Unity .meta file"},
      {".a {\n  font-size: 12px;\n  filter: none;\n}\n", "not TexturePacker"}};
  for (const auto& [file, kind] : cases) {
    EXPECT_THAT(failureOf([&, text = file] { readAtlas(text, {}); }),
                testing::AllOf(testing::StartsWith("unsupported_format"), HasSubstr(kind)));
  }
  for (const std::string file : {R"({"frames":{"a":{}},"meta":{},"bones":[]})", R"({"bones":[)",
                                 R"({"textures":[{}]})", "<plist><dict>"}) {
    EXPECT_THAT(failureOf([&] { readAtlas(file, {}); }), testing::StartsWith("invalid_asset"));
  }
}

TEST(Atlases, NameWhatIsWrong) {
  const std::string rect = plistText("textureRect", "{{0,0},{2,2}}");
  const std::pair<std::string, std::string> cases[] = {
      {"bplist00", "binary plist"},
      {"hello", "not TexturePacker"},
      {R"({"meta":{}})", R"("/frames" is missing)"},
      {R"({"frames":{},"meta":{"image":"p.png"}})", "no frames"},
      {R"({"frames":{},"meta":{"image":"p.png","scale":0}})", "the scale is 0"},
      {R"({"frames":{"a":{"frame":{"x":0,"y":0,"w":-1,"h":1}}},"meta":{"image":"p"}})",
       R"(frame "a": the size -1x1)"},
      {"<plist>\n<dict>\n</plist>", "line 3"},
      {plistOf(4, ""), "format is 4"},
      {plistOf(2, plistText("frame", "{{1,2},{3}}")), R"("frame" must be 4 numbers)"},
      {plistOf(3, rect + plistText("vertices", "0 0 2 0 0 2") + plistText("triangles", "0 1 3")),
       "vertex 3, but there are 3"},
      {"p.png\nsize:8,8\na\nbounds:0,0,1,1\nrotate:45", R"("a" on line 3: "rotate")"},
      {"p.png\nsize:8,8\na\nbounds:1e30,0,1,1", "too large"}};
  for (const auto& mistake : cases) {
    EXPECT_THAT(failureOf([&] { readAtlas(mistake.first, {}); }), HasSubstr(mistake.second));
  }
}

TEST(Atlases, SparrowXmlMayBeUtf16) {
  const SpriteAtlas atlas =
      readAtlas(asUtf16(sparrowOf(R"(width="30.0" height="40" rotated="false")")), {});
  EXPECT_EQ(atlas.frames.at(0).region(), PixelRect::fromSize(10, 20, 30, 40));
}

TEST(AtlasDetails, ASparrowPivotHoldsForTheRestOfItsAnimation) {
  AtlasDetails details;
  readAtlas(
      R"(<TextureAtlas><SubTexture name="a0" x="0" y="0" width="4" height="4" pivotX="2" pivotY="1"/>
      <SubTexture name="b0" x="0" y="0" width="4" height="4"/>
      <SubTexture name="a1" x="0" y="0" width="8" height="2"/></TextureAtlas>)",
      {}, details);
  EXPECT_FALSE(details.frames.at(1).first.pivot);
  EXPECT_EQ(details.frames.at(2).first.pivot, (Vec2{0.25, 0.5}));
}

TEST(AtlasDetails, AFaultInThemDoesNotStopAFrameFromBeingDrawn) {
  const std::string file =
      R"({"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "pivot": 5}}})";
  EXPECT_EQ(readAtlas(file, {}).frames.size(), 1);
  AtlasDetails details;
  EXPECT_THROW(readAtlas(file, {}, details), Error);
}

}  // namespace
}  // namespace offstage
