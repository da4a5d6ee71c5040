#include <gtest/gtest.h>

#include <numeric>

#include "tests/harness/random_documents.hpp"
#include "tests/renderer/counts.hpp"
#include "tests/renderer/gl/gl_spy.hpp"
#include "tests/renderer/scene/space/space_documents.hpp"

namespace offstage {
namespace {

void expectStatsAsGlSawThem(GlSpy& gl, const std::string& document) {
  gl.clear();
  const RenderedFrame frame = render(document, RandomDocuments::files());
  int64_t vertices = 0;
  int64_t triangles = 0;
  for (const GlSpy::Draw& draw : gl.draws) {
    vertices += draw.vertices;
    triangles += draw.triangles;
  }
  const Stats& stats = frame.stats;
  EXPECT_EQ(stats.drawCalls, std::ssize(gl.draws));
  EXPECT_EQ(stats.vertices, vertices);
  EXPECT_EQ(stats.triangles, triangles);
  EXPECT_EQ(stats.passes, std::ssize(gl.painted));
  EXPECT_EQ(stats.textures, std::ssize(gl.sampled));
  EXPECT_EQ(std::reduce(stats.batchBreaks.begin(), stats.batchBreaks.end()),
            std::ssize(gl.draws) - 1);
  decltype(stats.batchBreaks) breaksInTrace{};
  for (const TraceEntry& entry : frame.trace) {
    if (entry.batchBreak) ++breaksInTrace.at(static_cast<size_t>(*entry.batchBreak));
  }
  EXPECT_EQ(breaksInTrace, stats.batchBreaks);
  // Each command of the trace is in a call that was made, which has a triangle for it at least.
  std::vector<int64_t> commandsOfCall(gl.draws.size());
  for (const TraceEntry& entry : frame.trace) ++commandsOfCall.at(entry.batch);
  EXPECT_EQ(stats.commands, std::ssize(frame.trace));
  EXPECT_EQ(std::reduce(stats.queues.begin(), stats.queues.end()), std::ssize(frame.trace));
  for (size_t i = 0; i < gl.draws.size(); ++i) {
    EXPECT_GE(commandsOfCall[i], 1) << i;
    EXPECT_LE(commandsOfCall[i], gl.draws[i].triangles) << i;
  }
}

TEST(StatsAgainstGl, RandomDocuments) {
  GlSpy gl;
  for (unsigned seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    const std::string members = RandomDocuments(seed).sceneAndList();
    const auto withBatching = [&](std::string_view mode) {
      return RandomDocuments::document(fmt::format(R"({},"batching":"{}")", members, mode));
    };
    expectStatsAsGlSawThem(gl, withBatching(seed % 2 == 0 ? "off" : "adjacent"));
    expectStatsAsGlSawThem(gl, withBatching("reorder"));
  }
}

TEST(StatsAgainstGl, ABreakIsForTheTargetExactlyWhenThatChanges) {
  GlSpy gl;
  for (unsigned seed = 0; seed < 10; ++seed) {
    gl.clear();
    const Stats stats = render(RandomDocuments::document(RandomDocuments(seed).sceneAndList()),
                               RandomDocuments::files())
                            .stats;
    int64_t changes = 0;
    for (size_t i = 1; i < gl.draws.size(); ++i) {
      if (gl.draws[i].target != gl.draws[i - 1].target) ++changes;
    }
    EXPECT_EQ(breaksFor(stats, BatchBreak::Target), changes) << seed;
  }
}

TEST(StatsAgainstGl, ALongDrawInPiecesIsOneCall) {
  GlSpy gl;
  std::string list = R"({"type":"image","src":"disc.png"})";
  for (int i = 0; i < 400; ++i)
    list += fmt::format(R"(,{{"type":"image","src":"disc.png","x":{}}})", i % 200);
  expectStatsAsGlSawThem(gl, RandomDocuments::document(R"("draw":[)" + list + "]"));
  EXPECT_EQ(gl.draws.size(), 1);
}

TEST(StatsAgainstGl, MeshesAndPlanes) {
  GlSpy gl;
  const std::string photo = square(20, R"("src":"photo.png")");
  const std::string plane = R"({"type":"image","src":"disc.png",)" + at(5, 5, 9) + "}";
  const std::string layer =
      R"({"layer":true,"children":[)" + square(8, R"("src":"disc.png")") + "]}";
  expectStatsAsGlSawThem(gl, spaceDocument(kFrontCamera, {photo, photo, square(30)}));
  expectStatsAsGlSawThem(gl, spaceDocument(kFrontCamera, {plane, photo, plane, layer, layer}));
}

}  // namespace
}  // namespace offstage
