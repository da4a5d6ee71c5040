#include <fmt/core.h>
#include <gmock/gmock.h>

#include "tests/renderer/pixel_checks.hpp"

// The field "page" names another image for an atlas or a bitmap font.
namespace offstage {
namespace {

Files pagedFiles() {
  const std::string font =
      "info face=\"a\" size=8\ncommon lineHeight=8 base=8 pages=2\npage id=0 file=\"own.png\"\n"
      "page id=1 file=\"own.png\"\nchar id=65 x=0 y=0 width=8 height=8 xoffset=0 yoffset=0 "
      "xadvance=8 page=0\n";
  return {{"ui/atlas.json",
           R"({"frames":{"a":{"frame":{"x":0,"y":0,"w":8,"h":8}}},"meta":{"image":"own.png"}})"},
          {"ui/one.fnt", font},
          {"ui/two.fnt",
           font + "char id=66 x=0 y=0 width=8 height=8 xoffset=0 yoffset=0 xadvance=8 page=1\n"},
          {"ui/own.png", flatPng({8, 8}, kRed)},
          {"skins/green.png", flatPng({8, 8}, kLime)},
          {"ui/blue.png", flatPng({8, 8}, kBlue)}};
}

std::string fontDocument(const std::string& src, const std::string& page) {
  return fmt::format(R"({{"width":8,"height":8,"fonts":[{{"family":"F","src":"{}","page":"{}"}}],
      "scene":{{"type":"text","text":"A","font":"F"}}}})",
                     src, page);
}

TEST(Page, StandsInForTheImageOfAnAtlas) {
  const StraightImage image = renderList({24, 8}, R"(
      {"type":"image","src":"ui/atlas.json","frame":"a"},
      {"type":"image","src":"ui/atlas.json","frame":"a","x":8,"page":"skins/green.png"},
      {"type":"image","src":"ui/atlas.json","frame":"a","x":16,"page":"blue.png"})",
                                         pagedFiles())
                                  .image;
  EXPECT_EQ(pixelAt(image, 4, 4), kRed);
  EXPECT_EQ(pixelAt(image, 12, 4), kLime);
  EXPECT_EQ(pixelAt(image, 20, 4), kBlue);
}

TEST(Page, StandsInForTheImageOfAFont) {
  EXPECT_EQ(
      pixelAt(render(fontDocument("ui/one.fnt", "skins/green.png"), pagedFiles()).image, 4, 4),
      kLime);
}

TEST(Page, IsBlamedForItsOwnMistakes) {
  const auto image = [](const std::string& fields) {
    return R"({"width":8,"height":8,"scene":{"type":"image",)" + fields + "}}";
  };
  for (const auto& [document, code] :
       {std::pair{image(R"("src":"ui/own.png","page":"blue.png")"), ErrorCode::MissingKey},
        {image(R"("src":"ui/atlas.json","frame":"a","page":"gone.png")"), ErrorCode::AssetNotFound},
        {fontDocument("ui/one.fnt", "texture:t"), ErrorCode::InvalidValue},
        {fontDocument("ui/one.fnt", "gone.png"), ErrorCode::AssetNotFound},
        {fontDocument("ui/two.fnt", "blue.png"), ErrorCode::InvalidValue}}) {
    const Error error = refusalOf(document, pagedFiles());
    EXPECT_EQ(error.code, code) << document;
    EXPECT_THAT(error.pointer, testing::EndsWith("/page"));
  }
}

}  // namespace
}  // namespace offstage
