#include <gmock/gmock.h>

#include "tests/renderer/pack/sprites.hpp"

namespace offstage {
namespace {

using testing::AllOf;
using testing::HasSubstr;

// A 6x3 part of a 10x8 picture, and under it a nine-slice.
std::string atlasIn(AtlasFormat format, const std::string& name, bool normalMap = false) {
  std::vector sprites{spriteOf(name, noiseIn({10, 8}, {1, 2, 7, 5})),
                      spriteOf("~panel", noiseIn({6, 10}, {0, 0, 6, 10}))};
  sprites[0].source.pivot = {0.25, 1};
  sprites[1].source.slice = {1, 2, 4, 3};
  const Sheet sheet =
      sheetOf(sprites, {.formats = {format}, .maxSize = 13, .padding = 0, .normalMap = normalMap});
  return atlasFilesOf(sheet).front().text;
}

TEST(EngineFormats, Godot) {
  const std::string text = atlasIn(AtlasFormat::Godot, R"(a"]\)");
  EXPECT_THAT(text, testing::StartsWith(
                        "[gd_resource type=\"SpriteFrames\" load_steps=4 format=3]\n\n"
                        "[ext_resource type=\"Texture2D\" path=\"sheet.png\" id=\"page_0\"]\n"));
  EXPECT_THAT(text, HasSubstr(R"(
[sub_resource type="AtlasTexture" id="frame_0"]
resource_name = "a\"]\\"
atlas = ExtResource("page_0")
region = Rect2(0, 10, 6, 3)
margin = Rect2(1, 2, 4, 5)
metadata/pivot = Vector2(0.25, 1)
)"));
  EXPECT_THAT(text, HasSubstr(R"(
[resource]
animations = [{
"frames": [{
"duration": 1.0,
"texture": SubResource("frame_0")
}],
"loop": true,
"name": &"a\"]\\",
"speed": 12.0
}, {)"));
  EXPECT_THAT(atlasIn(AtlasFormat::Godot, "a", true),
              AllOf(HasSubstr(R"(path="sheet.normal.png" id="normals_0")"),
                    HasSubstr(R"(normal_texture = ExtResource("normals_0"))"),
                    HasSubstr(R"(atlas = SubResource("lit_0"))")));
}

TEST(EngineFormats, Unity) {
  EXPECT_THAT(atlasIn(AtlasFormat::Unity, "#1;:%3B", true), testing::EndsWith(R"(
:format=40300
:texture=sheet.png
:normalmap=sheet.normal.png
:size=6x13
:pivotpoints=enabled
:borders=enabled
:alphahandling=ClearTransparentPixels

%231%3B%3A%253B;0;0;6;3; 0.25;-1; 0;0;0;0
~panel;0;3;6;10; 0.5;0.5; 3;2;1;4
)"));
  const StraightImage dot = noiseIn({1, 1}, {0, 0, 1, 1});
  EXPECT_THROW(
      sheetOf({spriteOf("a/b", dot), spriteOf("a-b", dot)}, {.formats = {AtlasFormat::Unity}}),
      Error);
}

TEST(EngineFormats, Sparrow) {
  EXPECT_THAT(
      atlasIn(AtlasFormat::Sparrow, R"("/><&)"),
      HasSubstr(
          R"(<SubTexture name="&quot;/>&lt;&amp;" x="0" y="10" width="6" height="3" frameX="-1" )"
          R"(frameY="-2" frameWidth="10" frameHeight="8" pivotX="2.5" pivotY="8" />)"));
}

TEST(EngineFormats, GodotAndUnityGetNoRotatedFrames) {
  for (const AtlasFormat format : {AtlasFormat::Godot, AtlasFormat::Unity}) {
    const Sheet sheet = sheetOf({spriteOf("a", noiseIn({9, 2}, {0, 0, 9, 2})),
                                 spriteOf("b", noiseIn({2, 9}, {0, 0, 2, 9}))},
                                {.formats = {format}, .rotate = true});
    EXPECT_FALSE(sheet.frames[0].spot.turned || sheet.frames[1].spot.turned);
    EXPECT_THAT(sheet.warnings.at(0).detail, HasSubstr("no frame is rotated"));
  }
}

}  // namespace
}  // namespace offstage
