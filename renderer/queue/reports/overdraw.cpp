#include "renderer/queue/reports/overdraw.hpp"

namespace offstage::renderer {
namespace {

// Red is full first and blue last, so the steps run through brown, orange and yellow to white.
constexpr Float4 kOverdrawStep{48.F / 255, 20.F / 255, 8.F / 255, 0};
constexpr CommandId kAllPatches{0};
constexpr GroupId kOnlyGroup{0};

double pixelsOf(const Frame& frame, const Patch& patch) {
  if (patch.pointCount == 0) return patch.bounds.area();
  const auto at = [&](size_t i) {
    const Point& point = frame.points[patch.firstPoint + i];
    return Vec2{point.x, point.y};
  };
  double twice = 0;
  for (size_t i = 2; i < patch.pointCount; ++i) twice += (at(i - 1) - at(0)).cross(at(i) - at(0));
  return std::abs(twice) / 2;
}

bool isInFramePixels(const Texture& target) {
  const auto& painting = std::get<Painting>(target.content);
  return painting.scale == 1 && !painting.shownAt;
}

Frame blackFrame(const PixelRect& bounds) {
  Frame picture;
  picture.groups.add({{{}, kAllPatches}});
  picture.textures.add({bounds, Painting{.group = kOnlyGroup, .clear = Float4{0, 0, 0, 1}}});
  picture.constants = {kOverdrawStep};
  picture.commands.add({.state = {.compositing = Compositing::Add},
                        .shortcuts = {.covered = true},
                        .bounds = bounds,
                        .reach = bounds});
  return picture;
}

void addStep(Patch patch, Frame& picture) {
  patch.bounds = patch.bounds.intersected(picture.textures[kFrameTexture].bounds);
  if (patch.bounds.empty()) return;
  patch.firstConstant = 0;
  patch.opaque = false;
  picture.patches.push_back(patch);
  ++picture.commands[kAllPatches].patchCount;
}

void addStep(Object3d object, PixelRect bounds, Frame& picture) {
  bounds = bounds.intersected(picture.textures[kFrameTexture].bounds);
  if (bounds.empty()) return;
  object.kind = Object3d::Kind::Silhouette;
  object.tint = kOverdrawStep;
  object.camera = 0;
  const CommandId id =
      picture.commands.add({.state = {.compositing = Compositing::Add, .depth = Depth::Ignore},
                            .bounds = bounds,
                            .reach = bounds,
                            .object = picture.objects3d.add(std::move(object))});
  picture.groups[kOnlyGroup].push_back({{}, id});
}

}  // namespace

Overdraw::Overdraw(const Frame& frame) : frame_(frame), untrimmed_(frame.commands.size()) {
  std::ranges::transform(frame.commands, untrimmed_.begin(), [](const DrawCommand& command) {
    return PatchRange{command.firstPatch, command.patchCount};
  });
}

std::span<const Patch> Overdraw::untrimmedPatchesOf(CommandId id) const {
  return std::span(frame_.patches).subspan(untrimmed_[id].first, untrimmed_[id].count);
}

double Overdraw::coveredPixels(const Plan& plan) const {
  double pixels = 0;
  for (const Step& step : plan.steps) {
    if (const auto* shader = std::get_if<RunShader>(&step)) {
      pixels += frame_.textures[shader->target].bounds.area();
    }
    const auto* call = std::get_if<DrawCall>(&step);
    if (call == nullptr) continue;
    for (const CommandId id : call->commands) {
      if (call->state.is3d()) pixels += frame_.objects3d[frame_.commands[id].object].coveredPixels;
      for (const Patch& patch : untrimmedPatchesOf(id)) pixels += pixelsOf(frame_, patch);
    }
  }
  return pixels;
}

void Overdraw::addCall(const DrawCall& call, Frame& picture) const {
  for (const CommandId id : call.commands) {
    const DrawCommand& command = frame_.commands[id];
    if (call.state.is3d()) addStep(frame_.objects3d[command.object], command.bounds, picture);
    for (const Patch& patch : untrimmedPatchesOf(id)) addStep(patch, picture);
  }
}

Frame Overdraw::picture(const Plan& plan) const {
  Frame picture = blackFrame(frame_.textures[kFrameTexture].bounds);
  picture.points = frame_.points;
  for (const Step& step : plan.steps) {
    if (const auto* shader = std::get_if<RunShader>(&step)) {
      const Texture& target = frame_.textures[shader->target];
      if (isInFramePixels(target)) addStep({target.bounds}, picture);
    }
    const auto* call = std::get_if<DrawCall>(&step);
    if (call != nullptr && isInFramePixels(frame_.textures[call->target])) addCall(*call, picture);
  }
  if (picture.patches.empty()) picture.groups[kOnlyGroup].erase(picture.groups[kOnlyGroup].begin());
  return picture;
}

}  // namespace offstage::renderer
