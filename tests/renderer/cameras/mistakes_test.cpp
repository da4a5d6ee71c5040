#include "tests/renderer/cameras/camera_documents.hpp"

namespace offstage {
namespace {

TEST(SceneCameras, WarnOfWhatCanNeverShow) {
  const auto expectWarning = [](const RenderedFrame& frame, const char* pointer, const char* text) {
    ASSERT_EQ(frame.warnings.size(), 1) << text;
    EXPECT_EQ(frame.warnings[0].code, WarningCode::NothingToDraw);
    EXPECT_EQ(frame.warnings[0].pointer, pointer);
    EXPECT_THAT(frame.warnings[0].detail, HasSubstr(text));
  };
  expectWarning(renderThrough(R"({"viewport":[0.5,0,0.5,1]})", {mark(0, 0)}), "/cameras/0/viewport",
                "counts pixels");
  expectWarning(renderThrough(R"({},{"viewport":[100,0,50,50]})", {mark(0, 0)}),
                "/cameras/1/viewport", "covers no pixel");
  expectWarning(
      render(fmt::format(R"({{"width":9,"height":9,"cameras":[{{}}],"draw":[{}]}})", mark(0, 0))),
      "/cameras", R"(only the "scene")");
  const auto nested = [](const std::string& inner) {
    return renderThrough(R"({"name":"a"},{"name":"b"})",
                         {R"({"cameras":["a"],"children":[{"cameras":)" + inner + "}]}"});
  };
  expectWarning(nested(R"(["b"])"), "/scene/children/0/children/0/cameras", "no camera sees");
  EXPECT_THAT(nested(R"(["a","b"])").warnings, testing::IsEmpty());
  EXPECT_THAT(nested("[]").warnings, testing::IsEmpty());
}

TEST(SceneCameras, GiveAWarningOnce) {
  EXPECT_EQ(renderThrough("{},{},{}", {mark(0, 0, R"("id":"bare")")}).warnings.size(), 1);
}

TEST(SceneCameras, AMistakeIsNamedAtItsPlace) {
  const std::array<std::string, 4> cases[] = {
      {R"("cameras":[{"name":"world"}],)", R"({"cameras":["wrold"]})",
       "/scene/children/0/cameras/0", R"(did you mean "world")"},
      {"", R"({"cameras":["hud"]})", "/scene/children/0/cameras/0", R"(has no "cameras")"},
      {R"("cameras":[{"name":"a"}],
          "textures":{"t":{"width":1,"height":1,"scene":{"cameras":["a"]}}},)",
       "", "/textures/t/scene/cameras/0", R"(has no "cameras")"},
      {R"("cameras":[{"name":"a"},{"name":"a"}],)", "", "/cameras/1/name", "no earlier camera"},
      {R"("cameras":[],)", "", "/cameras", "1 to 64"},
      {R"("cameras":[{"zoom":0}],)", "", "/cameras/0/zoom", "above 0"},
      {R"("cameras":[{"viewport":[0,0,-1,9]}],)", "", "/cameras/0/viewport/2", "-1"},
      {R"("cameras":[{"animate":{"zoom":{"keys":[[0,1],[9,-1]]}}}],)", "",
       "/cameras/0/animate/zoom/keys/1/1", "above 0"},
      {R"("cameras":[{"animate":{"name":{"keys":[[0,"a"]]}}}],)", "", "/cameras/0/animate/name",
       "cannot be animated"},
      {R"("camera":{"far":5},"cameras":[{"near":9}],)", "", "/cameras/0/near", R"(below "far")"},
      {R"("camera":{"target":[1,1,1]},"cameras":[{"position":[1,1,1]}],)", "",
       "/cameras/0/position", "a point to look towards"},
      {R"("camera":{"projection":"orthographic","near":0},"cameras":[{"projection":"perspective"}],)",
       "", "/cameras/0/projection", R"("near" is 0)"}};
  for (const auto& [members, node, pointer, detail] : cases) {
    const Error error = refusalOf(spaceDocument(members, {node}));
    EXPECT_EQ(error.pointer, pointer);
    EXPECT_THAT(error.detail, HasSubstr(detail));
  }
}

}  // namespace
}  // namespace offstage
