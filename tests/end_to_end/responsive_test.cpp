#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "tests/end_to_end/harness/checks.hpp"
#include "tests/end_to_end/harness/test_server.hpp"
#include "tests/end_to_end/harness/unzip.hpp"

namespace offstage {
namespace {

using testing::ElementsAre;
using testing::Key;

std::string flagWith(std::string_view members) {
  return fmt::format("{{{},{}", members, kFlag.substr(1));
}

// "WIDTHxHEIGHT", from the header of a PNG.
std::string sizeOfPng(const std::string& png) {
  const auto word = [&](size_t at) {
    return static_cast<uint8_t>(png.at(at)) * 256 + static_cast<uint8_t>(png.at(at + 1));
  };
  return fmt::format("{}x{}", word(18), word(22));
}

TEST(Widths, ComeInAZipOrAsJsonAndOneAloneAsAnImage) {
  const TestServer server;
  const std::string document = flagWith(R"("output": {"widths": [16, 64, 3, 16]})");
  const auto files = unzipped(server.render(document, "?response=zip").body);
  ASSERT_THAT(files, ElementsAre(Key("image-16w.png"), Key("image-3w.png"), Key("image-64w.png"),
                                 Key("stats.json")));
  EXPECT_EQ(files.at("image-64w.png"), server.render(flagWith(R"("pixelRatio": 8)")).body);
  EXPECT_EQ(sizeOfPng(files.at("image-16w.png")), "16x8");
  EXPECT_EQ(pixelOf(files.at("image-16w.png"), 1, 7), kRed);
  EXPECT_EQ(pixelOf(files.at("image-16w.png"), 14, 0), kBlue);

  const auto record = nlohmann::json::parse(server.render(document, "?response=json").body);
  std::vector<std::pair<int, int>> sizes;
  for (const auto& entry : record.at("frames")) {
    sizes.emplace_back(entry.at("width"), entry.at("height"));
  }
  EXPECT_THAT(sizes, ElementsAre(std::pair(16, 8), std::pair(64, 32), std::pair(3, 2)));

  EXPECT_TRUE(isProblem(server.render(document), 422, "invalid_value", "/output/widths"));
  EXPECT_EQ(sizeOfPng(server.render(flagWith(R"("output": {"widths": [24]})")).body), "24x12");
  EXPECT_TRUE(isProblem(server.render(flagWith(R"("output": {"widths": []})")), 422,
                        "invalid_value", "/output/widths"));
  EXPECT_TRUE(isProblem(server.render(flagWith(R"("output": {"widths": [8, 99999]})")), 422,
                        "limit_exceeded", "/output/widths/1"));
}

TEST(Widths, KeepAnAnimationWholeInEachFile) {
  const TestServer server;
  const auto zipOf = [&](std::string_view format) {
    return server.render(fmt::format(R"({{"width": 8, "height": 4, "frames": {{"count": 3}},
        "output": {{"widths": [4, 8], "format": {}}}, "scene": {{"type": "rect", "width": 8,
        "height": 4, "fill": "red", "animate": {{"opacity": {{"keys": [[0, 1], [0.1, 0]]}}}}}}}})",
                                     format),
                         "?response=zip");
  };
  const auto files = unzipped(zipOf(R"(["webp", "jpeg"])").body);
  for (const int width : {4, 8}) {
    const auto facts = nlohmann::json::parse(
        server.connect().post("/v1/inspect", files.at(fmt::format("image-{}w.webp", width))).body);
    EXPECT_EQ(facts.at("width"), width);
    EXPECT_EQ(facts.at("frames"), 3);
  }
  EXPECT_TRUE(isProblem(zipOf(R"("jpeg")"), 422, "invalid_value", "/output/widths"));
}

TEST(Widths, GoToAFolderOrBesideARowsNameAndStopAtTheSourcesSize) {
  const TempFolder folder;
  folder.write("small.png", pngOfOneColor(kBlue, 37));
  folder.write("set.json", R"({"params": {"name": {"type": "string", "default": ""}},
      "width": "auto", "height": "auto", "output": {"widths": [20, 40, 500]},
      "scene": {"type": "image", "src": "small.png", "enlarge": false,
                "width": 300, "height": 200, "fit": "cover"}})");
  const Launch there{.input = R"({"name": "a.b"})", .folder = folder.path()};
  ASSERT_EQ(runOffstage({"render", "set.json", "-o", "out/"}, there).err, "");
  EXPECT_EQ(sizeOfPng(folder.read("out/set-20w.png")), "20x14");
  EXPECT_EQ(sizeOfPng(folder.read("out/set-40w.png")), "37x25");
  EXPECT_EQ(folder.read("out/set-500w.png"), folder.read("out/set-40w.png"));
  EXPECT_EQ(pixelOf(folder.read("out/set-500w.png"), 36, 23), kBlue);
  EXPECT_FALSE(folder.has("out/set.png"));

  ASSERT_EQ(runOffstage({"render", "set.json", "--data", "-", "-o", "{{name}}.png"}, there).err,
            "");
  EXPECT_EQ(folder.read("a.b-20w.png"), folder.read("out/set-20w.png"));
  EXPECT_EQ(runOffstage({"render", "set.json", "-o", "one.png"}, there).status, 2);
}

TEST(Accept, ChoosesTheFirstFormatThatItNames) {
  const TestServer server;
  const std::string document = flagWith(R"("output": {"format": ["webp", "png", "jpeg"]})");
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"image/avif,image/webp,image/apng,image/svg+xml,image/*,*/*;q=0.8", "webp"},
      {"image/png, image/webp;q=0.1", "webp"},
      {"IMAGE/PNG", "png"},
      {"image/webp;q=0, image/png", "png"},
      {"image/webp ; Q = 0.000 ,image/png;q=1", "png"},
      {"text/html\r\nAccept: image/png", "png"},
      {R"(text/x;a="b,image/webp,\"", image/png)", "png"},
      {"image/*, */*", "jpeg"},
      {"image/webpx,;;,\"", "jpeg"},
      {"", "jpeg"}};
  for (const auto& [accept, format] : cases) {
    const Response response = server.connect().exchange(
        requestText("POST", "/v1/render", document, fmt::format("Accept: {}\r\n", accept)));
    EXPECT_EQ(response.headers.at("Content-Type"), fmt::format("image/{}", format)) << accept;
    EXPECT_EQ(response.headers.at("Vary"), "Accept");
  }
  EXPECT_FALSE(server.render(kFlag).headers.contains("Vary"));
}

TEST(Accept, IsInTheETagOfASignedUrlOnlyByTheFormatThatItChose) {
  const TestServer server({"--signing-key", "k"});
  server.connect().put("/v1/templates/many", flagWith(R"("output": {"format": ["webp", "png"]})"));
  server.connect().put("/v1/templates/one", kFlag);
  const auto get = [&](const std::string& name, std::string_view accept,
                       std::string_view tag = {}) {
    const std::string url = signedUrl("/v1/templates/" + name + "/render", "k");
    std::string headers = fmt::format("Accept: {}\r\n", accept);
    if (!tag.empty()) headers += fmt::format("If-None-Match: {}\r\n", tag);
    return server.connect().exchange(requestText("GET", url, {}, headers));
  };
  const std::string tag = get("many", "image/webp").headers.at("ETag");
  EXPECT_TRUE(isFlag(get("many", "*/*", tag).body));
  // The first is answered from the record of reads, and the second after a render.
  for (const std::string_view accept : {"image/webp", "image/gif,image/webp"}) {
    const Response again = get("many", accept, tag);
    EXPECT_EQ(again.status, 304);
    EXPECT_EQ(again.headers.at("Vary"), "Accept");
    EXPECT_EQ(again.headers.at("ETag"), tag);
  }
  const Response plain = get("one", "image/webp", get("one", "*/*").headers.at("ETag"));
  EXPECT_EQ(plain.status, 304);
  EXPECT_FALSE(plain.headers.contains("Vary"));
}

TEST(Accept, HasNoPartInACommandWhichGoesByTheExtension) {
  const TempFolder folder;
  const Launch there{.input = flagWith(R"("output": {"format": ["png", "jpeg"]})"),
                     .folder = folder.path()};
  runOffstage({"render", "-", "-o", "a.png"}, there);
  EXPECT_TRUE(isFlag(folder.read("a.png")));
  runOffstage({"render", "-", "-o", "./"}, there);
  EXPECT_TRUE(folder.has("stdin.jpg"));
  EXPECT_EQ(runOffstage({"render", "-", "-o", "a.webp"}, there).status, 2);
}

}  // namespace
}  // namespace offstage
