#include "renderer/mesh/read/gltf_clips.hpp"

#include <algorithm>
#include <cmath>

#include "renderer/mesh/gltf/gltf_accessor.hpp"
#include "renderer/mesh/gltf/gltf_checks.hpp"
#include "renderer/mesh/gltf/gltf_json.hpp"

namespace offstage::renderer {
namespace {

struct AnimatedPath {
  std::string_view name;
  ClipChannel::Property property;
  int components;
};

constexpr AnimatedPath kAnimatedPaths[] = {{"translation", ClipChannel::Property::Translation, 3},
                                           {"rotation", ClipChannel::Property::Rotation, 4},
                                           {"scale", ClipChannel::Property::Scale, 3},
                                           {"weights", ClipChannel::Property::Weights, 1}};

ClipChannel::Interpolation interpolationOf(const protocol::Json& sampler) {
  const protocol::Json* written = sampler.find("interpolation");
  const std::string name = written ? gltfKeyword(*written) : "LINEAR";
  if (name == "LINEAR") return ClipChannel::Interpolation::Linear;
  if (name == "STEP") return ClipChannel::Interpolation::Stepped;
  if (name == "CUBICSPLINE") return ClipChannel::Interpolation::CubicSpline;
  throw damagedModel(
      fmt::format("an interpolation is {}, not LINEAR, STEP or CUBICSPLINE", quote(name)));
}

class GltfClipReader {
 public:
  explicit GltfClipReader(GltfFile& file) : file_(file) {}

  void readChannels(const protocol::Json& animation, ModelClip& clip) {
    const std::span<const protocol::Json> samplers = gltfList(animation, "samplers");
    for (const protocol::Json& json : gltfList(animation, "channels")) {
      const protocol::Json& target = gltfMember(json, "target");
      const auto* path = std::ranges::find(kAnimatedPaths, gltfText(gltfMember(target, "path")),
                                           &AnimatedPath::name);
      // Any other channel is an extension's, which has its own warning.
      if (target.find("node") == nullptr || path == std::end(kAnimatedPaths)) continue;
      ClipChannel channel{gltfIndex(target, "node"), path->property};
      itemAt(file_.description().nodes, channel.node, "nodes");
      readSampler(itemAt(samplers, gltfIndex(json, "sampler"), "samplers"), *path, channel);
      if (channel.width == 0) continue;
      clip.duration = std::max<double>(clip.duration, channel.times->back());
      file_.budget().chargeKept(sizeof(ClipChannel));
      clip.channels.push_back(std::move(channel));
    }
  }

 private:
  // Leaves the width at zero if there are no keys.
  void readSampler(const protocol::Json& sampler, const AnimatedPath& path, ClipChannel& channel) {
    file_.budget().chargeWork(static_cast<double>(sampler.items().size()));
    const int input = gltfIndex(sampler, "input");
    const int output = gltfIndex(sampler, "output");
    channel.interpolation = interpolationOf(sampler);
    channel.times = numbersOf(input, "times", 1);
    if (channel.times->empty()) return;
    if (!ascending_.contains(input)) {
      file_.budget().chargeWork(static_cast<double>(channel.times->size()));
      if (!std::ranges::is_sorted(*channel.times)) {
        throw damagedModel(fmt::format("the times in accessors[{}] do not ascend", input));
      }
      ascending_.insert(input);
    }
    channel.values = numbersOf(output, path.name, path.components);
    const bool isSpline = channel.interpolation == ClipChannel::Interpolation::CubicSpline;
    const size_t values = channel.times->size() * (isSpline ? 3 : 1);
    const size_t numbers = channel.values->size();
    const bool isWeights = path.property == ClipChannel::Property::Weights;
    if (isWeights ? numbers % values != 0 : numbers < values * path.components) {
      throw damagedModel(fmt::format("accessors[{}] ({}) has {} elements for {} keys", output,
                                     path.name, numbers / path.components, channel.times->size()));
    }
    channel.width = isWeights ? numbers / values : path.components;
  }

  ClipChannel::Numbers numbersOf(int index, std::string_view use, int components) {
    ClipChannel::Numbers& known = numbers_[{index, components}];
    if (known) return known;
    const GltfAccessor accessor(file_, index, use, components, components);
    file_.budget().chargeKept(static_cast<double>(accessor.size() * components * sizeof(float)));
    std::vector<float> numbers;
    numbers.reserve(accessor.size() * components);
    for (size_t i = 0; i < accessor.size(); ++i) {
      const glm::vec4 element(accessor[i]);
      for (int c = 0; c < components; ++c) numbers.push_back(element[c]);
    }
    if (!std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); })) {
      throw damagedModel(
          fmt::format("accessors[{}] ({}) holds a number that is not finite", index, use));
    }
    return known = std::make_shared<const std::vector<float>>(std::move(numbers));
  }

  GltfFile& file_;
  std::map<std::pair<int, int>, ClipChannel::Numbers> numbers_;  // By accessor and components.
  std::set<int> ascending_;                                      // Accessors of times.
};

}  // namespace

std::vector<ModelClip> readGltfClips(GltfFile& file) {
  GltfClipReader reader(file);
  std::vector<ModelClip> clips;
  for (const protocol::Json& animation : gltfList(file.json(), "animations")) {
    ModelClip clip{std::string(gltfText(gltfMember(animation, "name")))};
    if (auto damage = damageIn([&] { reader.readChannels(animation, clip); })) {
      constexpr double kWorkToThrow = 2000;
      file.budget().chargeWork(kWorkToThrow);
      clip.channels.clear();
      clip.damage = std::move(*damage);
    }
    file.budget().chargeKept(
        static_cast<double>(sizeof(ModelClip) + clip.name.size() + clip.damage.size()));
    clips.push_back(std::move(clip));
  }
  return clips;
}

}  // namespace offstage::renderer
