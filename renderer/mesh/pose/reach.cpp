#include "renderer/mesh/pose/reach.hpp"

#include <algorithm>
#include <cfloat>
#include <glm/gtc/type_ptr.hpp>
#include <set>

#include "renderer/mesh/pose/clip_player.hpp"
#include "renderer/mesh/pose/probes.hpp"

namespace offstage::renderer {
namespace {

constexpr double kSamplesPerSecond = 60;
constexpr double kFewestSamples = 64;
constexpr double kMostEvenSamples = 8192;
constexpr double kMostVerticesPosedInFull = 250'000;  // Over all samples.
constexpr double kSweepWork = 30e6;                   // A long clip is sampled less, to cost this.
constexpr double kWorkToFillColumns = 20'000;

struct PointBox {
  bool empty() const { return low.x > high.x; }
  void add(const glm::vec3& point) {
    low = glm::min(low, point);
    high = glm::max(high, point);
  }

  glm::vec3 low{FLT_MAX};
  glm::vec3 high{-FLT_MAX};
};

// Stands for any number of points with one box in each upright column of a grid.
class ColumnBoxes {
 public:
  // A point outside `area` goes to the nearest column.
  explicit ColumnBoxes(const PointBox& area)
      : origin_(area.low), scale_(float{kSide} / glm::max(area.high - area.low, 1e-20F)) {}

  void add(const glm::vec3& point) {
    const glm::vec3 cell = (point - origin_) * scale_;
    const auto indexOf = [](float x) {
      return x > 0 ? static_cast<int>(std::min(x, float{kSide - 1})) : 0;
    };
    boxes_[indexOf(cell.x) * kSide + indexOf(cell.z)].add(point);
  }

  std::vector<std::array<float, 3>> corners() const {
    std::vector<std::array<float, 3>> points;
    for (const PointBox& box : boxes_) {
      for (int i = 0; i < 8 && !box.empty(); ++i) {
        const glm::vec3 corner = glm::mix(box.low, box.high, glm::bvec3(i & 1, i & 2, i & 4));
        points.push_back({corner.x, corner.y, corner.z});
      }
    }
    return points;
  }

 private:
  static constexpr int kSide = 32;

  glm::vec3 origin_;
  glm::vec3 scale_;
  std::vector<PointBox> boxes_{kSide * kSide};
};

// Its keys, where a movement can turn sharply, and even steps between them.
std::vector<float> sampleTimesOf(const ModelClip& clip, ModelBudget& budget) {
  const auto steps = static_cast<int>(
      std::clamp(clip.duration * kSamplesPerSecond, kFewestSamples, kMostEvenSamples));
  std::vector<float> times;
  for (int i = 0; i <= steps; ++i) times.push_back(static_cast<float>(clip.duration * i / steps));
  std::set<const std::vector<float>*> seen;
  for (const ClipChannel& channel : clip.channels) {
    if (!seen.insert(channel.times.get()).second) continue;
    budget.chargeWork(12.0 * static_cast<double>(channel.times->size()));
    for (const float time : *channel.times) times.push_back(std::max(time, 0.F));
  }
  std::ranges::sort(times);
  times.erase(std::unique(times.begin(), times.end()), times.end());
  return times;
}

// Poses the shown parts of a model at many times of a clip.
class ClipSweep {
 public:
  ClipSweep(const Model& model, std::span<const uint8_t> hidden, const ModelClip& clip,
            ModelBudget& budget)
      : model_(model), player_(*model.rig, clip), times_(sampleTimesOf(clip, budget)) {
    double vertices = 0;
    for (size_t i = 0; i < model.parts.size(); ++i) {
      if (hidden[model.parts[i].placement] != 0) continue;
      (changes(i) ? moving_ : still_).push_back(i);
      const auto count = static_cast<double>(model.parts[i].primitive->vertices.size());
      if (changes(i)) vertices += count;
      budget.chargeWork(8 * count);
    }
    const bool isLarge = vertices * static_cast<double>(times_.size()) > kMostVerticesPosedInFull;
    double workPerSample = ClipPlayer::workOf(*model.rig, clip);
    for (const size_t part : moving_) {
      const Primitive& bind = bindOf(part);
      const Deformer* deformer = model.rig->deformers[part].get();
      workPerSample +=
          20 + probes_.try_emplace(&bind, bind, deformer, isLarge, budget).first->second.work();
    }
    samples_ = std::min(times_.size(),
                        static_cast<size_t>(std::max(kSweepWork / workPerSample, kFewestSamples)));
    budget.chargeWork(workPerSample * static_cast<double>(samples_ + roughSamples()));
  }

  // A fifth of the times shows roughly where the points will be.
  void addRoughly(auto& points) { add(points, roughSamples()); }
  void addAll(auto& points) { add(points, samples_); }

 private:
  size_t roughSamples() const { return samples_ / 5 + 1; }

  bool changes(size_t part) const {
    const int placement = model_.parts[part].placement;
    const Deformer* deformer = model_.rig->deformers[part].get();
    if (deformer != nullptr && player_.deforms(*deformer, placement)) return true;
    return (deformer == nullptr || deformer->skin < 0) && player_.moves(placement);
  }

  const Primitive& bindOf(size_t part) const {
    const Deformer* deformer = model_.rig->deformers[part].get();
    return deformer != nullptr ? deformer->bind : *model_.parts[part].primitive;
  }

  void add(auto& points, size_t samples) {
    const auto addFinite = [&](const glm::vec3& point) {
      if (std::abs(point.x) + std::abs(point.y) + std::abs(point.z) <= FLT_MAX) points.add(point);
    };
    for (const size_t part : still_) {
      const glm::dmat4x3 toModel(glm::make_mat4(model_.parts[part].transform.data()));
      for (const MeshVertex& vertex : model_.parts[part].primitive->vertices) {
        addFinite(toModel * glm::dvec4(glm::make_vec3(vertex.position.data()), 1));
      }
    }
    for (size_t i = 0; i < samples; ++i) {
      player_.seek(times_[i * (times_.size() - 1) / std::max<size_t>(samples - 1, 1)]);
      for (const size_t part : moving_) std::ranges::for_each(posed(part), addFinite);
    }
  }

  const std::vector<glm::vec3>& posed(size_t part) {
    const int placement = model_.parts[part].placement;
    const Probes& probes = probes_.at(&bindOf(part));
    const glm::dmat4& toModel = player_.toModel(placement);
    if (const Deformer* deformer = model_.rig->deformers[part].get()) {
      probes.pose(player_.weightsOf(*deformer, placement), player_.jointsOf(*deformer), toModel,
                  posed_);
    } else {
      probes.pose({}, {}, toModel, posed_);
    }
    return posed_;
  }

  const Model& model_;
  ClipPlayer player_;
  std::vector<float> times_;
  size_t samples_ = 0;  // How many of the times there is room for.
  std::vector<size_t> still_;
  std::vector<size_t> moving_;
  std::map<const Primitive*, Probes> probes_;
  std::vector<glm::vec3> posed_;
};

}  // namespace

std::vector<std::array<float, 3>> reachOf(const Model& model, std::span<const uint8_t> hidden,
                                          const ModelClip& clip, ModelBudget& budget) {
  budget.chargeWork(kWorkToFillColumns);
  ClipSweep sweep(model, hidden, clip, budget);
  PointBox area;
  sweep.addRoughly(area);
  ColumnBoxes columns(area);
  sweep.addAll(columns);
  return columns.corners();
}

}  // namespace offstage::renderer
