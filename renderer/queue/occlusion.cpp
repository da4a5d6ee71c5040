#include "renderer/queue/occlusion.hpp"

#include <algorithm>
#include <span>

#include "renderer/support/parts_around.hpp"

namespace offstage::renderer {
namespace {

// Below this area, the extra triangles cost more than the pixels they save.
constexpr double kWorthHiding = 96 * 96;
constexpr double kWorthCuttingOut = 40 * 40;
constexpr size_t kMostOccluders = 24;

bool isLargeRect(const Patch& patch) {
  return patch.pointCount == 0 && patch.bounds.area() >= kWorthHiding;
}

void appendVisible(const Patch& patch, std::span<const PixelRect> occluders,
                   std::vector<Patch>& visible) {
  const auto hider = std::find_if(occluders.begin(), occluders.end(), [&](const PixelRect& rect) {
    return rect.intersected(patch.bounds).area() >= kWorthCuttingOut;
  });
  if (!isLargeRect(patch) || hider == occluders.end()) {
    visible.push_back(patch);
    return;
  }
  for (const PixelRect& rest : partsAround(hider->intersected(patch.bounds), patch.bounds)) {
    Patch piece = patch;
    piece.bounds = rest;
    if (!rest.empty()) appendVisible(piece, {hider + 1, occluders.end()}, visible);
  }
}

void keepLargest(std::vector<PixelRect>& occluders, const PixelRect& rect) {
  const auto larger = [](const PixelRect& a, const PixelRect& b) { return a.area() > b.area(); };
  occluders.insert(std::upper_bound(occluders.begin(), occluders.end(), rect, larger), rect);
  if (occluders.size() > kMostOccluders) occluders.pop_back();
}

// An image that comes first on a transparent target has nothing to be blended with.
void skipFirstBlend(const Texture& target, DrawCommand& first) {
  if (std::get<Painting>(target.content).clear == Float4{} && first.patchCount == 1 &&
      first.state.compositing == Compositing::Over && first.state.program.filter != Filter::None) {
    first.shortcuts.opaque = true;
  }
}

void trimTarget(Frame& frame, Texture& target, std::span<const CommandId> order) {
  if (!order.empty()) skipFirstBlend(target, frame.commands[order.front()]);
  std::vector<PixelRect> occluders;
  std::vector<Patch> visible;
  for (size_t left = order.size(); left > 0; --left) {
    DrawCommand& command = frame.commands[order[left - 1]];
    const std::span patches(frame.patches.data() + command.firstPatch, command.patchCount);
    if (std::any_of(patches.begin(), patches.end(), isLargeRect)) {
      visible.clear();
      for (const Patch& patch : patches) appendVisible(patch, occluders, visible);
      for (const Patch& patch : patches) {
        if (patch.opaque && isLargeRect(patch)) keepLargest(occluders, patch.bounds);
      }
      command.firstPatch = frame.patches.size();
      command.patchCount = visible.size();
      frame.patches.insert(frame.patches.end(), visible.begin(), visible.end());
    }
    // A backdrop blur spreads pixels that are hidden later into ones that are not.
    if (command.state.compositing == Compositing::Erase) occluders.clear();
  }
  if (!occluders.empty() && occluders.front().contains(target.bounds)) {
    std::get<Painting>(target.content).clear.reset();
  }
}

}  // namespace

void trimHiddenPixels(Frame& frame, const DrawOrder& order) {
  for (TextureId id = kFrameTexture; id < order.nextId(); id = idAfter(id)) {
    trimTarget(frame, frame.textures[id], order[id]);
  }
}

}  // namespace offstage::renderer
