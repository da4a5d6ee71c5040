#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>

#include "tests/harness/random_documents.hpp"
#include "tests/renderer/counts.hpp"

namespace offstage {
namespace {

constexpr unsigned kSeeds = 40;

RenderedFrame renderRandom(const std::string& members) {
  return render(RandomDocuments::document(members), RandomDocuments::files());
}

TEST(Properties, BatchingChangesNoPixel) {
  int64_t saved = 0;
  for (unsigned seed = 0; seed < kSeeds; ++seed) {
    SCOPED_TRACE(seed);
    const std::string members = RandomDocuments(seed).sceneAndList();
    const RenderedFrame off = renderRandom(members + R"(,"batching":"off")");
    const RenderedFrame adjacent = renderRandom(members + R"(,"batching":"adjacent")");
    const RenderedFrame reorder = renderRandom(members);
    EXPECT_EQ(differenceOf(off.image, adjacent.image).largest, 0);
    EXPECT_EQ(differenceOf(off.image, reorder.image).largest, 0);
    EXPECT_EQ(off.stats.drawCalls, off.stats.commands);
    EXPECT_LE(adjacent.stats.drawCalls, off.stats.drawCalls);
    EXPECT_LE(reorder.stats.drawCalls, adjacent.stats.drawCalls);
    saved += adjacent.stats.drawCalls - reorder.stats.drawCalls;
  }
  EXPECT_GT(saved, kSeeds);
}

// One triangle in a tile takes all of that tile off llvmpipe's 8-bit path.
TEST(Properties, TranslucentColorsBlendAlikeBesideATriangle) {
  std::mt19937 random(1);
  std::string bars;
  for (int i = 0; i < 200; ++i) {
    bars += fmt::format(
        R"json({{"type":"rect","x":{},"y":{},"width":9,"height":9,"fill":"rgba({},{},{},0.{:03})",
                "blend":"{}"}},)json",
        random() % 50, random() % 40, random() % 256, random() % 256, random() % 256,
        random() % 1000, std::array{"normal", "normal", "add", "screen"}[i % 4]);
  }
  const auto beside = [&](const std::string& last) {
    return renderList({64, 64}, bars + last).image;
  };
  const Difference difference =
      differenceOf(beside(R"({"type":"rect","y":60,"width":2,"height":2,"fill":"red"})"),
                   beside(R"({"type":"triangles","positions":[0,56,60,58,9,63],"fill":"red"})"));
  EXPECT_GE(difference.bounds.top, 54);
}

TEST(Properties, HistoryChangesNoPixelAndNoCount) {
  for (unsigned seed = 0; seed < 5; ++seed) {
    SCOPED_TRACE(seed);
    const std::string members = RandomDocuments(seed).sceneAndList();
    forgetRenderer();
    const RenderedFrame cold = renderRandom(members);
    renderList({700, 40}, R"({"type":"text","text":"Another size","fill":"red"})");
    for (unsigned other = 1; other <= 3; ++other) {
      renderRandom(RandomDocuments(seed + other).sceneAndList());
    }
    const RenderedFrame warm = renderRandom(members);
    EXPECT_EQ(differenceOf(cold.image, warm.image).largest, 0);
    EXPECT_EQ(countsOf(cold.stats), countsOf(warm.stats));
  }
}

std::string withBackdropsNamed(std::string list) {
  const std::string_view type = R"("type":"backdropBlur")";
  for (size_t at = list.find(type); at != std::string::npos; at = list.find(type, at + 1)) {
    list.insert(at + type.size(), R"(,"id":"backdrop")");
  }
  return list;
}

// A backdrop blur spreads a change in what it reads over all of its box.
PixelRect reachOfNew(const std::vector<TraceEntry>& trace) {
  PixelRect reach;
  for (const TraceEntry& entry : trace) {
    const bool spreads = entry.id == "backdrop" && entry.bounds.overlaps(reach);
    if (entry.id == "new" || spreads) reach = reach.united(entry.bounds);
  }
  return reach;
}

// The new drawable goes first, where it moves every later bitmap in the atlases, or last, where it
// hides parts of others.
TEST(Properties, ADrawableChangesNoPixelOutsideItsBounds) {
  unsigned changed = 0;
  for (unsigned seed = 0; seed < kSeeds; ++seed) {
    SCOPED_TRACE(seed);
    RandomDocuments random(seed);
    const std::string rest = withBackdropsNamed(random.operations(14));
    const std::string added = R"({"id":"new",)" + random.drawable() + "}";
    std::string list = seed % 2 == 0 ? added : rest;
    list.append(",").append(seed % 2 == 0 ? rest : added);
    const RenderedFrame before = renderRandom(R"("draw":[)" + rest + "]");
    const RenderedFrame after = renderRandom(R"("draw":[)" + list + "]");
    const PixelRect difference = differenceOf(before.image, after.image).bounds;
    EXPECT_TRUE(difference.empty() || reachOfNew(after.trace).contains(difference));
    changed += difference.empty() ? 0 : 1;
  }
  EXPECT_GT(changed, kSeeds / 2);
}

TEST(Properties, BothFrontEndsPaintTheSame) {
  for (unsigned seed = 0; seed < kSeeds; ++seed) {
    SCOPED_TRACE(seed);
    const std::string drawable = "{" + RandomDocuments(seed).drawable() + "}";
    EXPECT_EQ(renderRandom(R"("scene":)" + drawable).image,
              renderRandom(R"("draw":[)" + drawable + "]").image);
  }
}

}  // namespace
}  // namespace offstage
