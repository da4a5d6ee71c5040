#include <gmock/gmock.h>

#include <random>

#include "protocol/base/error.hpp"
#include "renderer/queue/occlusion.hpp"
#include "renderer/queue/reports/plan_report.hpp"
#include "renderer/queue/sort.hpp"
#include "tests/namespaces.hpp"
#include "tests/renderer/counts.hpp"

namespace offstage {
namespace {

using testing::ElementsAre;

// A frame written by hand, with one patch a command.
struct Sketch {
  Sketch() { addPainting(); }

  TextureId addPainting() {
    return frame.textures.add({{0, 0, 400, 400}, Painting{frame.groups.add({})}});
  }

  void add(const PixelRect& bounds, const State& state = {}, Rank rank = {}, GroupId group = {}) {
    const auto patch = static_cast<uint32_t>(frame.patches.size());
    frame.patches.push_back({bounds});
    frame.groups[group].push_back(
        {rank, frame.commands.add({state, {}, rank.queue, bounds, bounds, patch, 1})});
  }

  std::vector<Batch> batches(Batching mode) const {
    return mergeCommands(frame, kFrameTexture, sortCommands(frame)[kFrameTexture], mode);
  }

  Frame frame{.constants = std::vector<Float4>(kMostConstants)};
};

Batch ids(std::initializer_list<uint32_t> numbers) {
  Batch batch;
  for (const uint32_t number : numbers) batch.push_back(CommandId{number});
  return batch;
}

constexpr State kAdding{.compositing = Compositing::Add};
constexpr State kMultiplying{.program = {.mix = Blend::Multiply}};

TEST(Sort, OrdersFiveQueuesStablyAndGroupsAsOne) {
  Sketch sketch;
  for (const Rank rank :
       {Rank{Queue::Positive, 2}, Rank{}, Rank{Queue::Transparent3d, -1}, Rank{Queue::Positive, 1},
        Rank{Queue::Opaque3d}, Rank{}, Rank{Queue::Negative, -1}, Rank{Queue::Transparent3d, -9}}) {
    sketch.add({}, {}, rank);
  }
  const GroupId inner = sketch.frame.groups.add({});
  sketch.frame.groups[GroupId{}].push_back({{Queue::Positive, 1}, inner});
  sketch.add({}, {}, {Queue::Positive, 99}, inner);
  sketch.add({}, {}, {Queue::Negative, -99}, inner);
  EXPECT_EQ(sortCommands(sketch.frame)[kFrameTexture], ids({6, 4, 7, 2, 1, 5, 3, 9, 8, 0}));
}

TEST(Batcher, ReordersOnlyPastWhatItDoesNotOverlap) {
  Sketch sketch;
  sketch.add({0, 0, 10, 10});
  sketch.add({5, 0, 15, 10}, kAdding);
  sketch.add({15, 0, 25, 10});
  sketch.add({14, 0, 15, 10});
  EXPECT_THAT(sketch.batches(Batching::Reorder), ElementsAre(ids({0, 2}), ids({1}), ids({3})));
  EXPECT_THAT(sketch.batches(Batching::Adjacent), ElementsAre(ids({0}), ids({1}), ids({2, 3})));
  EXPECT_EQ(sketch.batches(Batching::Off).size(), 4U);
}

TEST(Batcher, KeepsOverlappingCommandsInOrder) {
  for (unsigned seed = 0; seed < 100; ++seed) {
    std::mt19937 random(seed);
    const auto below = [&](int limit) { return static_cast<int>(random() % limit); };
    Sketch sketch;
    for (int i = 0; i < 120; ++i) {
      const std::array corner{below(100), below(100), 1 + below(i % 9 == 0 ? 90 : 9), 1 + below(9)};
      sketch.add(PixelRect::fromSize(corner[0], corner[1], corner[2], corner[3]),
                 std::array{State{}, kAdding, kMultiplying}[below(3)]);
    }
    const auto& commands = sketch.frame.commands;
    IdVector<CommandId, size_t> batchOf(commands.size());
    const std::vector<Batch> batches = sketch.batches(Batching::Reorder);
    for (size_t i = 0; i < batches.size(); ++i) {
      ASSERT_TRUE(std::is_sorted(batches[i].begin(), batches[i].end()));
      for (const CommandId id : batches[i]) batchOf[id] = i;
    }
    for (CommandId later{}; later < commands.nextId(); later = idAfter(later)) {
      ASSERT_TRUE(commands[batches[batchOf[later]][0]].state == commands[later].state);
      for (CommandId earlier{}; earlier < later; earlier = idAfter(earlier)) {
        if (!commands[earlier].bounds.overlaps(commands[later].bounds)) continue;
        ASSERT_LE(batchOf[earlier] + (commands[later].state.readsBackdrop() ? 1 : 0),
                  batchOf[later])
            << "seed " << seed;
      }
    }
  }
}

TEST(Occlusion, CutsWhatALaterOpaquePatchHides) {
  Sketch sketch;
  sketch.add({0, 0, 400, 400});
  sketch.add({50, 50, 250, 350});
  sketch.add({0, 0, 400, 400});
  sketch.frame.patches[1].opaque = true;
  trimHiddenPixels(sketch.frame, sortCommands(sketch.frame));
  std::vector<double> areas;
  for (const DrawCommand& command : sketch.frame.commands) {
    areas.push_back(0);
    for (uint32_t i = 0; i < command.patchCount; ++i) {
      areas.back() += sketch.frame.patches[command.firstPatch + i].bounds.area();
    }
  }
  EXPECT_THAT(areas, ElementsAre(160'000 - 60'000, 60'000, 160'000));
}

TEST(Plan, RefusesAPatchWhoseConstantsAreMissing) {
  Sketch sketch;
  sketch.add({0, 0, 9, 9});
  sketch.frame.patches[0].firstConstant = kMostConstants;
  EXPECT_THROW(makePlan(sketch.frame, sortCommands(sketch.frame), Batching::Reorder), Error);
}

TEST(Plan, RefusesATextureThatTheFrameLacks) {
  Sketch sketch;
  sketch.add({0, 0, 9, 9}, {.image = TextureId{1}});
  EXPECT_THROW(makePlan(sketch.frame, sortCommands(sketch.frame), Batching::Reorder), Error);
}

TEST(Plan, CountsItsCallsAfterThoseOfAnEarlierPicture) {
  Sketch sketch;
  sketch.add({0, 0, 9, 9});
  sketch.add({0, 0, 9, 9});
  sketch.add({0, 0, 9, 9}, kAdding);
  Stats stats{.drawCalls = 1};
  countDrawCalls(sketch.frame,
                 makePlan(sketch.frame, sortCommands(sketch.frame), Batching::Reorder), stats);
  EXPECT_EQ(stats.drawCalls, 3);
  EXPECT_EQ(stats.commands, 3);
  EXPECT_EQ(stats.triangles, 6);
  EXPECT_EQ(breaksFor(stats, BatchBreak::Target), 1);
  EXPECT_EQ(breaksFor(stats, BatchBreak::Blend), 1);
}

TEST(Plan, HoldsOneLayerAtATime) {
  Sketch sketch;
  for (int i = 0; i < 10; ++i) {
    const TextureId layer = sketch.addPainting();
    sketch.add({0, 0, 9, 9}, {}, {},
               std::get<Painting>(sketch.frame.textures[layer].content).group);
    sketch.add({0, 0, 9, 9}, {.image = layer});
  }
  const Plan plan = makePlan(sketch.frame, sortCommands(sketch.frame), Batching::Reorder);
  EXPECT_EQ(plan.peakTextureBytes, 2 * 400 * 400 * 4);
  EXPECT_EQ(std::get<DrawCall>(plan.steps[0]).indexCount, 6U);
  EXPECT_EQ(std::get<DrawCall>(plan.steps[0]).target, TextureId{1});
  EXPECT_EQ(std::get<DrawCall>(plan.steps[1]).target, kFrameTexture);
  EXPECT_EQ(std::get<Release>(plan.steps[2]).texture, TextureId{1});
}

}  // namespace
}  // namespace offstage
