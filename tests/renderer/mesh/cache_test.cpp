#include "tests/renderer/mesh/models.hpp"
#include "tests/source_files.hpp"

namespace offstage {
namespace {

TEST_F(Models, TheCacheNoticesAChangedBufferOrImage) {
  const Gltf gltf = texturedGltf(kPainted);
  const std::string file = gltf.json("data.bin");
  files["toys/data.bin"] = gltf.binary;
  const ModelPtr first = load(file);
  EXPECT_EQ(load(file), first);
  files["toys/data.bin"].replace(12, 4, bytesOf<float>({8}));
  EXPECT_THAT(load(file)->parts.at(0).primitive->high, ElementsAre(8, 3, 0));
  files["toys/paint.png"] = flatPng({200, 0, 0, 255});
  EXPECT_EQ(load(file)->parts.at(0).primitive->material.baseTexture.image->bytes[0], 200);
}

TEST_F(Models, RefusalsDoNotDependOnWhatIsCached) {
  files["toys/paint.png"] = flatPng({0, 0, 0, 255}, {200, 200});
  const std::string file = texturedGltf(kPainted).glb();
  const std::string tooCostly = failureOf([&] { load(file, 100'000); });
  EXPECT_THAT(tooCostly, refusedAs("limit_exceeded", "while reading a model"));
  EXPECT_EQ(limitReachedBy([&] { load(file, 100'000); }), Limit::Work);
  load(file);
  EXPECT_EQ(failureOf([&] { load(file, 100'000); }), tooCostly);

  files.erase("toys/paint.png");
  const std::string missing = refusal(file);
  EXPECT_THAT(missing, refusedAs("asset_not_found", "paint.png"));
  library = std::make_unique<ModelLibrary>(Limits());
  EXPECT_EQ(refusal(file), missing);
}

TEST_F(Models, ARenderPaysOnceForAModel) {
  files["toys/paint.png"] = flatPng({0, 0, 0, 255}, {200, 200});
  files["toys/model"] = texturedGltf(kPainted).glb();
  AssetLoader assets(*this);
  WorkMeter work(200'000);  // The texture alone costs 160,000.
  const ModelPtr first = library->load("toys/model", assets, work);
  EXPECT_EQ(library->load("toys/model", assets, work), first);
}

TEST_F(Models, TheExampleRocketIsShownInFull) {
  const ModelPtr rocket = load(sourceFile("examples/assets/rocket.glb"));
  EXPECT_EQ(rocket->parts.size(), 11);
  EXPECT_THAT(rocket->ignored, ElementsAre());
}

}  // namespace
}  // namespace offstage
