#pragma once

#include <map>
#include <span>
#include <unordered_set>

#include "protocol/base/limits.hpp"
#include "renderer/queue/frame.hpp"
#include "renderer/record/mask_piece.hpp"
#include "renderer/record/material.hpp"
#include "renderer/support/work_meter.hpp"

namespace offstage::renderer {

// The nearest whole pixels, if the rectangle is on them but for rounding error.
std::optional<PixelRect> wholePixels(const Rect& rect);

// Clips patches and collects them into a Frame's commands, groups and paintings.
class Recorder {
 public:
  Recorder(PixelSize size, const Limits& limits, WorkMeter& work);

  // Consecutive patches of one state make one command, until this is called.
  void endCommand() { commandOpen_ = false; }
  void setOwner(const Owner& owner);
  const Owner& owner() const { return owner_; }
  void setRank(const Rank& rank);
  // For the 3D objects that follow.
  void setCamera(size_t camera) { camera_ = camera; }

  void fill(const Material& material, const PixelRect& rect, const Clip& clip);
  // Fills each piece, moved by `x` and `y`, through a mask whose bitmap is at `slot`.
  void fillPieces(const Material& material, std::span<const MaskPiece> pieces, int x, int y,
                  const TextureSlot& slot, const Clip& clip);
  // The polygon is convex. Its edges are not anti-aliased: the material must fade inside them.
  void fill(const Material& material, std::span<const Vec2> polygon, const Clip& clip);
  // A command of its own. The object must not reach outside `bounds`, which lie within the clip.
  void addObject3d(State state, Object3d object, const PixelRect& bounds, const Clip& clip);
  // The last command also reads these pixels of its target.
  void extendReach(const PixelRect& reach);

  // What is recorded until endGroup() has queues of its own, and takes the current rank as one.
  void beginGroup();
  void endGroup();

  // What is recorded until endPainting() goes to a new texture. It must stay inside `region`.
  void beginPainting(const PixelRect& region, int scale = 1);
  // Sizes the texture to what was drawn plus a transparent border. kNoTexture if nothing was.
  TextureId endPainting(int border = 0);

  TextureId addTexture(Texture texture);
  TextureId target() const { return targets_.back().texture; }
  const PixelRect& region() const { return targets_.back().region; }
  Frame& frame() { return frame_; }

 private:
  struct Target {
    TextureId texture;
    PixelRect region;
    PixelRect drawn;
  };
  struct OpenGroup {
    GroupId id;
    Rank rank;
  };

  GroupId openGroup();
  Material settleFilter(const Material& material);
  void openCommand(const State& state, const Shortcuts& shortcuts);
  void addPatch(const Material& material, const Clip& clip, Patch patch, double area, float weight);
  void addPolygon(const Material& material, const Clip& clip, std::span<const Vec2> polygon,
                  float weight);

  const Limits& limits_;
  WorkMeter& work_;
  Frame frame_;
  std::vector<Target> targets_;
  std::vector<OpenGroup> groups_;
  std::unordered_set<const StraightImage*> meshImages_;  // Each is uploaded once a frame.
  std::map<ColorFilter, ColorFilterId> colorFilters_;    // Equal ones share a draw call.
  Owner owner_;
  size_t camera_ = 0;
  bool commandOpen_ = false;
};

// Throws unless this much fits in Limits::maxTextureBytes.
void checkTextureBytes(int64_t bytes, const Limits& limits);

}  // namespace offstage::renderer
