#include "server/diff/receipt.hpp"

#include <nlohmann/json.hpp>

#include "renderer/image/codecs/png_chunks.hpp"
#include "server/base/files/files.hpp"
#include "server/base/hex_text.hpp"
#include "server/diff/causes.hpp"
#include "tests/server/box_fixtures.hpp"

namespace offstage {
namespace {

std::string hashOfText(std::string_view text) { return hashOfDocument(JsonTree(text, {}).root()); }

std::string kindsOf(const std::vector<Cause>& causes) {
  std::string kinds;
  for (const Cause& cause : causes) kinds += fmt::format("{}:{} ", cause.kind, cause.name);
  return kinds;
}

std::string withTextChunk(std::string png, std::string_view json) {
  std::string chunk;
  appendPngChunk(chunk, "tEXt", std::string("offstage") + '\0' + std::string(json));
  return png.insert(33, chunk);
}

TEST(Receipt, TheHashOfADocumentFollowsOnlyWhatItDraws) {
  const std::string hash = hashOfText(R"({"b": [1, true, null], "a": "x"})");
  // Goldens store it, so it is pinned to its written form.
  EXPECT_EQ(hash, toHash(digestOfBytes(R"({1"a1"x1"b[3ff0000000000000#tn]})")));
  EXPECT_EQ(hash, hashOfText(R"({"a":"\u0078", "$comment": "?", "c": null, "b":[1.0,true,null],
                                 "expect": {"tolerance": 1}, "output": {"format": "jpeg"}})"));
  EXPECT_NE(hash, hashOfText(R"({"b": [true, 1, null], "a": "x"})"));
}

TEST(Receipt, SaysWhichInputChanged) {
  const Receipt before{"d1", {{"a.png", "1"}, {"b.png", "2"}}, {{"Sans", "3"}}, "1.0.0", "cpu"};
  const auto after = [&](const auto& change) {
    Receipt now = before;
    change(now);
    return causesBetween(before, now);
  };
  EXPECT_EQ(kindsOf(after([](Receipt&) {})), "unknown: ");
  EXPECT_EQ(kindsOf(after([](Receipt& now) { now.assets["b.png"] = "9"; })), "asset:b.png ");
  EXPECT_EQ(kindsOf(after([](Receipt& now) { now.fonts = {{"Serif", "3"}}; })),
            "font:Serif font:Sans ");
  EXPECT_EQ(kindsOf(after([](Receipt& now) { now = {"d2", {}, {{"Sans", "4"}}, "2", "cpu"}; })),
            "document: font:Sans release: ");
  EXPECT_EQ(after([](Receipt& now) { now.renderer = "gpu"; }).at(0).detail,
            "only the machine changed, from cpu to gpu");
}

using Receipts = InFolder;

TEST_F(Receipts, AFailureNamesTheAssetOrFontThatChanged) {
  const std::string fonts = "/usr/share/fonts/truetype/noto/";
  const auto useFont = [&](const std::string& name) {
    std::filesystem::copy_file(fonts + name, folder / "own.ttf",
                               std::filesystem::copy_options::overwrite_existing);
  };
  useFont("NotoSerif-Regular.ttf");
  folder.write("logo.png", boxPng(kRedFill));
  folder.write("a.test.json",
               R"({"width": 90, "height": 40, "fonts": [{"family": "Own", "src": "own.ttf"}],
    "draw": [{"type": "image", "src": "logo.png"}, {"type": "text", "x": 50, "text": "a", "font": "Own"},
             {"type": "text", "y": 20, "text": "b"}]})");
  ASSERT_EQ(run({"test", ".", "--update"}).status, 0);
  const Receipt receipt = readReceipt(folder.read("a.golden.png")).value();
  const std::string installed = readFile(fonts + "NotoSans-Regular.ttf", INT32_MAX);
  EXPECT_EQ(receipt.fonts.at("Noto Sans Regular"), toHash(digestOfBytes(installed)));
  EXPECT_THAT(receipt.renderer, HasSubstr("llvmpipe"));

  folder.write("logo.png", boxPng(kBlueFill));
  EXPECT_THAT(run({"test", "."}).out,
              testing::AllOf(HasSubstr(R"(the asset "logo.png" changed)"), Not(HasSubstr("font")),
                             Not(HasSubstr("document"))));
  useFont("NotoSerif-Bold.ttf");
  EXPECT_THAT(run({"diff", "a.golden.png", "a.test.json"}).out,
              HasSubstr(R"(the font "own.ttf" changed)"));
}

TEST_F(Receipts, AGoldenWithNoneOrANewerOrADamagedOneIsComparedByItsPixels) {
  const std::string plain = boxPng(kRedFill);
  const std::string members =
      R"("document": "0", "assets": {}, "fonts": {}, "release": "9", "renderer": "r", "new": 1})";
  ASSERT_TRUE(readReceipt(withTextChunk(plain, R"({"version": 1, )" + members)));
  for (const std::string& golden : {plain, withTextChunk(plain, R"({"version": 3, )" + members),
                                    withTextChunk(plain, "[[["), withTextChunk(plain, "{}")}) {
    EXPECT_FALSE(readReceipt(golden));
    folder.write("same.golden.png", golden);
    folder.write("other.golden.png", golden);
    folder.write("same.test.json", boxDocument("red"));
    folder.write("other.test.json", boxDocument("blue"));
    EXPECT_THAT(run({"test", "."}).out,
                testing::AllOf(HasSubstr("FAILED   other"), HasSubstr("1 passed, 1 failed")));
  }
}

std::string boxesDocument(const std::vector<std::pair<std::string, int>>& boxes) {
  nlohmann::json draw = nlohmann::json::array();
  for (const auto& [id, x] : boxes) {
    draw.push_back(
        {{"type", "rect"}, {"id", id}, {"x", x}, {"width", 10}, {"height", 8}, {"fill", "red"}});
  }
  return nlohmann::json{{"width", 200}, {"height", 20}, {"background", "white"}, {"draw", draw}}
      .dump();
}

TEST_F(Receipts, KnowWhatMovedAppearedOrWasRemoved) {
  folder.write("a.test.json", boxesDocument({{"stays", 0}, {"goes", 30}, {"walks", 60}}));
  ASSERT_EQ(run({"test", ".", "--update"}).status, 0);
  folder.write("a.test.json", boxesDocument({{"stays", 0}, {"walks", 90}, {"comes", 120}}));
  EXPECT_THAT(run({"diff", "a.golden.png", "a.test.json"}).out, testing::EndsWith(R"(
  10x8 at 30,0: goes
  10x8 at 60,0: walks
  10x8 at 90,0: walks
  10x8 at 120,0: comes
  goes was removed: 10x8 at 30,0
  walks moved from 60,0 to 90,0
  comes appeared: 10x8 at 120,0
  the document changed
)"));
  const auto diff =
      nlohmann::json::parse(run({"diff", "a.golden.png", "a.test.json", "--json"}).out);
  EXPECT_EQ(diff["changeCount"], 3);
  EXPECT_EQ(diff["changes"][0], nlohmann::json::parse(R"({"kind": "removed", "name": "goes",
    "before": {"x": 30, "y": 0, "width": 10, "height": 8}, "after": null})"));
}

TEST_F(Receipts, KeepTheirSizeAndThenClaimNothingAboutWhatTheyLeftOut) {
  std::vector<std::pair<std::string, int>> boxes{{std::string(100'000, 'a'), 0}};
  for (int i = 0; i < 5000; ++i) boxes.emplace_back(fmt::format("é{}", i), 30);
  folder.write("a.test.json", boxesDocument(boxes));
  ASSERT_EQ(run({"test", ".", "--update"}).status, 0);
  const std::string golden = folder.read("a.golden.png");
  EXPECT_LT(golden.size(), 67'000);
  const ReceiptDrawables kept = readReceipt(golden).value().drawables.value();
  EXPECT_EQ(kept.listed.size() + kept.unlisted, 5002);
  boxes[0].second = 25;
  folder.write("a.test.json", boxesDocument(boxes));
  EXPECT_THAT(run({"test", "."}).out, testing::AllOf(HasSubstr("aa... moved from 0,0 to 25,0"),
                                                     Not(HasSubstr("appeared"))));
}

TEST_F(Receipts, AreTheSameOnAnotherProcessor) {
  folder.write("a.test.json", R"({"width": 200, "height": 100,
    "textures": {"t": {"width": 60, "height": 60, "scene": {"layer": {"blur": 3}, "children": [
      {"type": "ellipse", "x": 9, "y": 9, "width": 40, "height": 40, "fill": "#f80c"}]}}},
    "scene": {"rotation": 13, "children": [{"type": "image", "src": "texture:t"},
      {"type": "text", "x": 70, "text": "Turned"}, {"type": "path", "d": "M9 60a20 9 30 1 1 50 0z", "fill": "red"}]}})");
  const auto goldenUnder = [&](std::vector<std::string> environment) {
    std::filesystem::remove(folder / "a.golden.png");
    EXPECT_EQ(run({"test", ".", "--update"}, std::move(environment)).status, 0);
    return readReceipt(folder.read("a.golden.png")).value().drawables.value().listed;
  };
  const std::vector<Footprint> here = goldenUnder({});
  EXPECT_EQ(here.size(), 3);
  EXPECT_EQ(goldenUnder({"GALLIUM_OVERRIDE_CPU_CAPS=sse2", "MESA_SHADER_CACHE_DISABLE=true",
                         "GLIBC_TUNABLES=glibc.cpu.hwcaps=-AVX2,-FMA,-FMA4"}),
            here);
}

TEST(Receipt, ACutFileHasNone) {
  const std::string whole = withReceipt(boxPng(kRedFill), {"d", {{"é\xff", "1"}}});
  EXPECT_EQ(readReceipt(whole).value().assets.size(), 1);
  for (size_t size = 0; size < whole.find("renderer"); ++size) {
    EXPECT_FALSE(readReceipt(whole.substr(0, size)));
  }
}

}  // namespace
}  // namespace offstage
