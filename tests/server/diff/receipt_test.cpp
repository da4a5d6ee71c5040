#include "server/diff/receipt.hpp"

#include "renderer/image/codecs/png_chunks.hpp"
#include "server/base/files.hpp"
#include "tests/server/diff/fixtures.hpp"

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

TEST(Receipt, ACutFileHasNone) {
  const std::string whole = withReceipt(boxPng(kRedFill), {"d", {{"é\xff", "1"}}});
  EXPECT_EQ(readReceipt(whole).value().assets.size(), 1);
  for (size_t size = 0; size < whole.find("renderer"); ++size) {
    EXPECT_FALSE(readReceipt(whole.substr(0, size)));
  }
}

}  // namespace
}  // namespace offstage
