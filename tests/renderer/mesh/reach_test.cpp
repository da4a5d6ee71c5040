#include <random>

#include "tests/renderer/mesh/rigs.hpp"
#include "tests/source_files.hpp"

namespace offstage {
namespace {

constexpr double kMostSlack = 0.04;  // A column of the grid is a 32nd of the extent each way.

class Reaches : public Rigs {
 protected:
  // Along random directions, how far the poses lie beyond the reach and how far they fall short of
  // it, at worst, as parts of their own extent.
  std::pair<double, double> errorsOf(const std::string& file, int clip) {
    constexpr int kTimes = 97;
    const RiggedModel rigged = loadRigged(file);
    const Rig& rig = *rigged.model->rig;
    WorkMeter work(Limits().maxWork);
    const auto reach = library->findReach(rigged, findPlacementsUnder(rig, {}), clip, work);
    std::vector<Triple> swept;
    for (int i = 0; i <= kTimes; ++i) {
      for (const ModelPart& part :
           poseOf(*rigged.model, rig.clips[clip].duration * i / kTimes, clip).parts) {
        const glm::mat4 toModel(glm::make_mat4(part.transform.data()));
        for (const MeshVertex& vertex : part.primitive->vertices) {
          const glm::vec4 point = toModel * glm::vec4(glm::make_vec3(vertex.position.data()), 1);
          swept.push_back({point.x, point.y, point.z});
        }
      }
    }
    std::mt19937 random(3);
    const auto next = [&] { return static_cast<float>(random() % 2001) / 1000 - 1; };
    std::pair<double, double> worst;
    for (int i = 0; i < 12; ++i) {
      const Triple direction{next(), next(), next()};
      const auto [low, high] = rangeAlong(swept, direction);
      const auto [reachLow, reachHigh] = rangeAlong(*reach, direction);
      const auto [least, most] =
          std::minmax({(high - reachHigh) / (high - low), (reachLow - low) / (high - low)});
      worst = {std::max(worst.first, most), std::max(worst.second, -least)};
    }
    return worst;
  }

  static std::pair<double, double> rangeAlong(const std::vector<Triple>& points, Triple direction) {
    double low = INFINITY;
    double high = -low;
    const float* axis = direction.data();
    for (const Triple& point : points) {
      const float* at = point.data();
      const double along = at[0] * axis[0] + at[1] * axis[1] + at[2] * axis[2];
      if (along < low) low = along;
      if (along > high) high = along;
    }
    return {low, high};
  }
};

TEST_F(Reaches, HoldTheRobotsWalkClosely) {
  const auto [beyond, slack] = errorsOf(sourceFile("examples/assets/robot.glb"), 0);
  EXPECT_LT(beyond, 0.005);
  EXPECT_LT(slack, kMostSlack);
}

TEST_F(Reaches, HoldWhatHappensBetweenKeysAndAtABriefOne) {
  Gltf gltf;
  addClip(gltf, {"rotation", {0, 0.01F}, {0, 0, 0, 1, 0.1F, 0, 1, 0.05F}});
  addClip(gltf, {"translation",
                 {0, 1},
                 {0, 0, 0, 0, 0, 0, 40, 9, 9, -40, 9, 9, 0, 0, 0, 0, 0, 0},
                 "CUBICSPLINE"});
  for (const int clip : {0, 1}) {
    const auto [beyond, slack] = errorsOf(gltf.glb(), clip);
    EXPECT_LT(beyond, 0.001) << clip;
    EXPECT_LT(slack, kMostSlack) << clip;
  }
  addClip(
      gltf,
      {"translation", {0, 50.001F, 50.002F, 99}, {0, 0, 0, 0, 70, 0, 0, 0, 0, 0, 0, 0}, "STEP"});
  const RiggedModel rigged = loadRigged(gltf.glb());
  WorkMeter work(Limits().maxWork);
  EXPECT_EQ(rangeAlong(*library->findReach(rigged, {0}, 2, work), {0, 1, 0}), std::pair(0.0, 73.0));
}

TEST_F(Reaches, CostTheSameWhetherOrNotTheyAreCached) {
  Gltf gltf;
  addClip(gltf, {"scale", {0, 1}, {1, 1, 1, 2, 2, 2}});
  const RiggedModel rigged = loadRigged(gltf.glb());
  for (int round = 0; round < 2; ++round) {
    WorkMeter little(1000);
    EXPECT_EQ(limitReachedBy([&] { library->findReach(rigged, {0}, 0, little); }), Limit::Work);
    library->endRender();
  }
}

}  // namespace
}  // namespace offstage
