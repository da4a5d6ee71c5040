#pragma once

#include <unordered_map>

#include "renderer/atlas/timeline.hpp"
#include "renderer/pack/sheet/animation_list.hpp"
#include "renderer/pack/sheet/sheet.hpp"

namespace offstage::renderer {

// What one source yields.
struct LoadedSprite {
  std::vector<Cutout> cutouts;  // Every frame at the first scale, then at the next.
  std::optional<double> fps;    // Present if the frames are to be numbered, as an animation.
  std::vector<Warning> warnings;
  // In place of `fps`, for a source that names its own frames. Their slices are at scale 1.
  std::vector<FrameDetails> frames;
  std::vector<FrameSequence> animations;
};

// Whether the frames of `source` lose their transparent margins.
bool isTrimmed(const protocol::SpriteSource& source, const protocol::SheetOptions& options);

// Throws LimitExceeded.
void checkHeldPixels(int64_t bytes, const Limits& limits);

// Throws, for a frame that is larger than a page, whose sides are at most `most`.
[[noreturn]] void failToFitPage(std::string_view what, PixelSize needed, int most,
                                const protocol::SheetOptions& options, const Limits& limits);

// Takes sprites in any order, and makes the same sheet of them.
class SheetBuilder {
 public:
  SheetBuilder(protocol::SheetOptions options, const Limits& limits);

  // Throws an Error that names the sprite, if it cannot be part of this sheet.
  void add(const protocol::SpriteSource& source, LoadedSprite sprite);
  // There must be a sprite. Throws LimitExceeded.
  Sheet finish(WorkMeter& work);

 private:
  void addFrame(const protocol::SpriteSource& source, const FrameDetails& details,
                std::vector<Cutout> cutouts);
  std::optional<Vec2> pivotOf(const protocol::SpriteSource& source, const FrameDetails& details);
  void checkFits(const SheetFrame& frame, const SheetPicture& picture) const;
  size_t addPicture(SheetPicture picture);
  void sortByName();

  const Limits& limits_;
  Sheet sheet_;
  int maxCells_ = 0;
  std::set<std::string> names_;
  std::unordered_map<Digest, size_t, Digest::Hash> picturesByDigest_;
  AnimationList animations_;
  std::set<std::string> matchedGlobs_;
  int64_t heldBytes_ = 0;
};

}  // namespace offstage::renderer
