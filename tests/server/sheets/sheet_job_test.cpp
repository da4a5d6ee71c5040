#include <fmt/core.h>

#include "tests/end_to_end/harness/form.hpp"
#include "tests/end_to_end/harness/test_server.hpp"
#include "tests/end_to_end/harness/unzip.hpp"
#include "tests/server/sheets/sheet_files.hpp"

namespace offstage {
namespace {

// A square that moves two pixels a frame.
constexpr std::string_view kSlider = R"({"width": 8, "height": 4,
  "params": {"color": {"type": "color"}, "y": {"type": "number", "default": 0}},
  "frames": {"count": 3, "fps": 2},
  "scene": {"type": "rect", "y": "{{y}}", "width": 2, "height": 2, "fill": "{{color}}",
            "animate": {"x": {"keys": [[0, 0], [1, 4]]}}}})";

constexpr std::string_view kSliderJob = R"({"name": "s", "scales": [1, 2], "sourceScale": 2,
  "sprites": [{"name": "slide", "document": "slider.json", "params": {"color": "#ff8000", "y": 2},
               "variants": {"low": {}, "high": {"y": 0}}},
              {"name": "tile", "src": "tile.png"}]})";

StraightImage squareAt(int left, int top, int scale) {
  return imageOf({8 * scale, 4 * scale}, [=](int x, int y) {
    return x / scale / 2 == left / 2 && y / scale / 2 == top / 2 ? kOrange : Rgba{};
  });
}

void writeSliderJob(const TempFolder& folder) {
  folder.write("job.json", kSliderJob);
  folder.write("slider.json", kSlider);
  folder.write("tile.png", plainPng({6, 2}));
}

TEST(SheetCommand, RendersEveryFrameOfEveryVariantAtEveryScale) {
  const TempFolder folder;
  writeSliderJob(folder);
  const Outcome outcome = runIn(folder, {"sheet", "job.json", "-o", "out/"});
  ASSERT_THAT(outcome.out, HasSubstr("7 frames (2 distinct) and 2 animations")) << outcome.err;
  const FilesByName files = filesIn(folder, "out");
  for (int i = 0; i < 3; ++i) {
    EXPECT_EQ(frameIn(files, "s.json", fmt::format("slide_low_000{}", i)), squareAt(2 * i, 2, 1));
    EXPECT_EQ(frameIn(files, "s@2x.json", fmt::format("slide_high_000{}", i)),
              squareAt(2 * i, 0, 2));
  }
  EXPECT_EQ(pngOf(frameIn(files, "s.json", "tile")), plainPng({3, 1}));
  const json atlas = json::parse(files.at("s.json"));
  EXPECT_EQ(atlas["animations"]["slide_low"],
            json({"slide_low_0000", "slide_low_0001", "slide_low_0002"}));
  EXPECT_EQ(atlas["meta"]["fps"]["slide_low"], 2);
}

TEST(SheetCommand, TurnsAModel) {
  const TempFolder folder;
  folder.write("job.json", R"({"sprites": [{"name": "r", "src": "rocket.glb",
                                            "turntable": {"angles": 4, "size": 48}}]})");
  const std::string assets = OFFSTAGE_SOURCE_DIR "/examples/assets";
  const Outcome outcome = runIn(folder, {"sheet", "job.json", "-o", "out/s", "--assets", assets});
  ASSERT_THAT(outcome.out, HasSubstr("4 frames (4 distinct) and 1 animation")) << outcome.err;
  folder.write("turned.json", R"({"width": 48, "height": 48, "camera": {"azimuth": 0},
    "frames": {"count": 4, "fps": 4}, "scene": {"type": "mesh", "src": "rocket.glb",
    "animate": {"transform3d.rotation": {"keys": [[0, [0, 0, 0]], [1, [0, 360, 0]]]}}}})");
  runIn(folder, {"render", "turned.json", "-o", "%d.png", "--assets", assets});
  EXPECT_EQ(frameIn(filesIn(folder, "out"), "s.json", "r_0001"),
            decodeImage(folder.read("1.png"), {}));
}

TEST(SheetCommand, PrintsEachOfAModelsWarningsOnce) {
  const TempFolder folder;
  folder.write("job.json", R"({"scales": [1, 2], "sprites": [{"name": "m", "src": "m.gltf",
                                                "turntable": {"angles": 2, "size": 8}}]})");
  const std::array<float, 9> corners{0, 0, 0, 1, 0, 0, 0, 1, 0};
  folder.write("m.bin", {reinterpret_cast<const char*>(corners.data()), sizeof corners});
  folder.write("m.gltf", R"({"asset": {"version": "2.0"}, "extensionsUsed": ["X_one", "X_two"],
    "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "buffers": [{"uri": "m.bin", "byteLength": 36}]})");
  const Outcome outcome = runIn(folder, {"sheet", "job.json", "-o", "out/s"});
  EXPECT_THAT(outcome.err, AllOf(HasSubstr("X_one"), HasSubstr("X_two")));
  EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 2);
}

TEST(SheetCommand, ADocumentReadsFromItsOwnFolderAndNoInputIsReplaced) {
  const TempFolder folder;
  folder.write("job.json", R"({"sprites": [{"name": "a", "document": "ui/a.json"}]})");
  folder.write("ui/a.json", R"({"width": 2, "height": 2, "pixelRatio": 2,
                                "scene": {"type": "image", "src": "art.png", "width": 2}})");
  folder.write("ui/art.png", plainPng({4, 4}));
  ASSERT_EQ(runIn(folder, {"sheet", "job.json", "-o", "out/s"}).status, 0);
  EXPECT_EQ(pngOf(frameIn(filesIn(folder, "out"), "s.json", "a")), plainPng({4, 4}));
  for (const char* prefix : {"job", "ui/a", "ui/art"}) {
    EXPECT_THAT(runIn(folder, {"sheet", "job.json", "-o", prefix}).err,
                HasSubstr("replace its input"));
  }
}

TEST(SheetCommand, NamesStandardInputInErrorsAndWarnings) {
  const TempFolder folder;
  const auto errorsOf = [&](const std::string& job) {
    return runOffstage({"sheet", "-", "-o", "s"}, {.input = job, .folder = folder.path()}).err;
  };
  EXPECT_THAT(errorsOf(R"({"x": 1})"), HasSubstr("standard input: error unknown_key"));
  EXPECT_THAT(errorsOf(R"({"sprites": [{"name": "a", "document": {"width": 8, "height": 8,
                "scene": {"type": "text", "text": "\udbff\udffd"}}}]})"),
              HasSubstr("standard input: warning"));
}

TEST(SheetRoute, GivesTheCommandsFilesFromUploadsOrTheAssetFolder) {
  const TempFolder folder;
  writeSliderJob(folder);
  runIn(folder, {"sheet", "job.json", "-o", "out/s"});
  const Response posted =
      TestServer({"--assets", folder.path()}).connect().post("/v1/sheets", kSliderJob);
  EXPECT_EQ(posted.headers.at("Content-Type"), "application/zip");
  EXPECT_TRUE(unzipped(posted.body) == filesIn(folder, "out"));
  const Response uploaded = TestServer().connect().exchange(
      formRequestText("/v1/sheets", {{"job", folder.read("job.json")},
                                     {"slider.json", folder.read("slider.json")},
                                     {"tile.png", folder.read("tile.png")}}));
  EXPECT_TRUE(uploaded.body == posted.body);
}

TEST(SheetRoute, ListsWarningsInTheZip) {
  const Response response = TestServer().connect().post("/v1/sheets", R"({"sprites": [{"name": "a",
    "document": {"width": 2, "height": 2, "scene": {"type": "rect", "width": 1, "height": 1}}}]})");
  EXPECT_EQ(response.headers.at("Offstage-Warnings"), "1");
  EXPECT_EQ(json::parse(unzipped(response.body).at("sheet.warnings.json"))[0]["pointer"],
            "/sprites/0/document/scene");
}

TEST(SheetRoute, ChargesTheReadingOfEachSprite) {
  const TestServer server({"--max-work", "2000000"});
  const auto answerTo = [&](const json& document, int variants) {
    json sprite{{"name", "a"}, {"document", document}};
    for (int i = 0; i < variants; ++i) sprite["variants"][std::to_string(i)] = json::object();
    return server.connect().post("/v1/sheets", json{{"sprites", {sprite}}}.dump());
  };
  const auto withHiddenNodes = [](size_t count, int frames) {
    return json{{"width", 1},
                {"height", 1},
                {"frames", {{"count", frames}, {"fps", 1}}},
                {"scene", {{"visible", false}, {"children", json(count, json::object())}}}};
  };
  json withLongDefault{{"width", 1}, {"height", 1}};
  withLongDefault["params"]["unused"] = {{"type", "list"}, {"default", json(100'000, "")}};
  for (const json& document :
       {withHiddenNodes(100, 50), withHiddenNodes(5000, 1), withLongDefault}) {
    EXPECT_EQ(answerTo(document, 1).status, 200);
    EXPECT_THAT(answerTo(document, 6).body, HasSubstr("--max-work"));
  }
}

TEST(SheetRoute, RefusalsPointIntoTheJob) {
  const TempFolder folder;
  folder.write("secret.png", plainPng({1, 1}));
  folder.write("assets/big.png", plainPng({500, 500}));
  folder.write("assets/bad.json", R"({"width": 1, "height": 1, "scene": {"type": "blob"}})");
  const TestServer server({"--assets", folder / "assets", "--max-work", "4000000"});
  const auto refusal = [&](std::string_view sprites, std::string_view options = "") {
    const std::string job = fmt::format(R"({{{} "sprites": [{}]}})", options, sprites);
    const Response response = server.connect().post("/v1/sheets", job);
    if (response.status == 200) return std::string("ok");
    const json problem = json::parse(response.body);
    return problem.value("code", "") + " " + problem.value("pointer", "") + " " +
           problem.value("detail", "");
  };
  using testing::StartsWith;
  EXPECT_THAT(refusal(""), StartsWith("invalid_value /sprites "));
  EXPECT_THAT(refusal(R"({"name": "a"})"), StartsWith("missing_key /sprites/0 "));
  EXPECT_THAT(refusal(R"({"name": "a\n", "src": "x"})"),
              StartsWith("invalid_value /sprites/0/name "));
  EXPECT_THAT(refusal(R"({"name": "a", "src": "x"})", R"("name": "../up",)"),
              StartsWith("invalid_value /name "));
  EXPECT_THAT(refusal(R"({"name": "a", "src": "x"}, {"name": "a", "src": "y"})"),
              StartsWith("invalid_value /sprites/1/name Two sprites"));
  EXPECT_THAT(refusal(R"({"name": "a", "src": "../secret.png"})"),
              StartsWith("asset_forbidden /sprites/0/src "));
  EXPECT_THAT(refusal(R"({"name": "a", "document": "../x.json"})"),
              StartsWith("asset_forbidden /sprites/0/document "));
  EXPECT_THAT(refusal(R"({"name": "a", "document": "bad.json"})"),
              HasSubstr(R"(/sprites/0/document sprite "a", in "bad.json" at /scene/type: )"));
  EXPECT_THAT(refusal(R"({"name": "a", "variants": {"b": {"sied": 2}}, "document":
                          {"params": {"side": {"type": "number"}}, "width": 1, "height": 1}})"),
              StartsWith("unknown_key /sprites/0/variants/b/sied "));
  EXPECT_THAT(
      refusal(R"({"name": "a", "document": {"width": 0, "height": 1}})", R"("scales": [2],)"),
      StartsWith("invalid_value /sprites/0/document/width "));
  EXPECT_THAT(refusal(R"({"name": "a", "src": "big.png"})", R"("maxSize": 99,)"),
              StartsWith(R"(invalid_value /sprites/0 "a" needs 500x500)"));
  EXPECT_THAT(refusal(R"({"name": "a", "document": "big.png"})"),
              StartsWith("invalid_asset /sprites/0/document "));
  // An animation stops at the first frame that is too large.
  EXPECT_THAT(refusal(R"({"name": "a", "document": {"width": 100, "height": 100,
                          "background": "red", "frames": {"count": 3, "fps": 1}}})",
                      R"("maxSize": 99,)"),
              StartsWith(R"(invalid_value /sprites/0/document sprite "a": it needs 100x100)"));
  // One allowance of work covers all the sprites.
  EXPECT_EQ(refusal(R"({"name": "a", "src": "big.png"})"), "ok");
  EXPECT_THAT(refusal(R"({"name": "a", "src": "big.png"}, {"name": "b", "src": "big.png"},
                         {"name": "c", "src": "big.png"})"),
              StartsWith("limit_exceeded /sprites/2/src "));
  EXPECT_EQ(json::parse(server.connect().get("/v1/sheets/schema").body)["title"],
            "offstage sheet job");
}

}  // namespace
}  // namespace offstage
