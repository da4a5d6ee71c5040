#include <glad/gl.h>

#include "renderer/engine.hpp"
#include "tests/renderer/shader/shaders.hpp"

namespace offstage {
namespace {

TEST(ShaderStats, CountItsRunAsACommandWithAPassOfItsOwn) {
  const RenderedFrame frame = renderScene(
      {40, 40},
      R"({"type":"rect","id":"a","x":20,"width":10,"height":8,"rotation":90,"fill":"red",)" +
          kCopyShader + "}");
  EXPECT_EQ(idsOf(frame.trace), "a a a");
  EXPECT_EQ(frame.stats.drawCalls, 3);
  EXPECT_EQ(frame.stats.passes, 3);
  for (const TraceEntry& entry : frame.trace) EXPECT_EQ(entry.bounds, (PixelRect{11, 0, 21, 11}));
}

int liveProgramCount() {
  int count = 0;
  for (GLuint name = 1; name < 500; ++name) count += glIsProgram(name);
  return count;
}

TEST(ShaderPrograms, AreKeptWithinTheBudget) {
  forgetRenderer();
  Engine engine({.reuse = false}, {.maxCacheBytes = 3 << 20});
  Files files;
  const auto draw = [&](int i) {
    engine.render(shaderDocument(mainImage(fmt::format("c = vec4({}) / 99.0;", i))), files);
    return liveProgramCount();
  };
  const int first = draw(0);
  EXPECT_EQ(draw(0), first);
  EXPECT_EQ(draw(1), first + 1);
  for (int i = 2; i < 16; ++i) EXPECT_LE(draw(i), first + 6);
}

TEST(ShaderWork, IsNeverQuickHoweverSmall) {
  forgetRenderer();
  Engine engine({}, {});
  engine.setTerms({.quickWork = 1e12});
  Files files;
  EXPECT_NO_THROW(engine.render(R"({"width":4,"height":4,"scene":{}})", files));
  const std::string shaded = shaderDocument(mainImage("c = vec4(1);"));
  EXPECT_THROW(engine.render(shaded, files), NotQuick);
  engine.setTerms({});
  EXPECT_NO_THROW(engine.render(shaded, files));
}

}  // namespace
}  // namespace offstage
