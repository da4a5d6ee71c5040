#include <algorithm>

#include "renderer/aseprite/aseprite_painter.hpp"
#include "renderer/atlas/atlas_details.hpp"
#include "tests/fuzz/targets.hpp"

namespace offstage {
namespace {

void checkAtlasFrame(const AtlasFrame& frame, size_t pages) {
  require(frame.page < pages, "a frame is on a page");
  require(frame.kept.width() >= 0 && frame.kept.height() >= 0, "a frame's size is not negative");
  require(frame.triangles.size() % 3 == 0, "triangles have three corners");
  const Rect placed = frame.toPage().boundsOf(toRect(frame.kept));
  const Rect region = toRect(frame.region());
  for (const double gap : {placed.left - region.left, placed.top - region.top,
                           placed.right - region.right, placed.bottom - region.bottom}) {
    require(std::abs(gap) < 0.01, "what trimming kept maps onto the frame's region");
  }
}

void checkTimeline(std::span<const FrameTag> tags, std::span<const SliceKeys> slices,
                   PixelSize size, std::vector<FrameDetails> frames) {
  applySlices(slices, size, frames);
  refusalOf([&] {
    for (const FrameSequence& sequence : sequencesOfTags(tags, frames, "a", {})) {
      require(!sequence.frames.empty() && std::ranges::max(sequence.frames) < frames.size(),
              "a tag plays frames that exist");
    }
  });
}

}  // namespace

void fuzzAtlas(std::string_view input) {
  SpriteAtlas atlas;
  if (const auto error = refusalOf([&] { atlas = readAtlas(input, {}); })) {
    return require(error->pointer.empty(), "a file's error does not point into the document");
  }
  require(looksLikeAtlas(input) && !atlas.frames.empty(), "an atlas is known as one, with frames");
  for (const AtlasFrame& frame : atlas.frames) checkAtlasFrame(frame, atlas.pages.size());
  for (const auto& [name, index] : atlas.names) {
    require(index < atlas.frames.size(), "a name leads to a frame", name);
  }
  for (const SpritePage& page : atlas.pages) require(page.scale > 0, "a scale is positive");

  AtlasDetails details;
  if (refusalOf([&] { readAtlas(input, {}, details); })) return;
  std::vector<FrameDetails> frames;
  for (const auto& [frame, index] : details.frames) {
    require(index < atlas.frames.size(), "details are those of a frame", frame.name);
    frames.push_back(frame);
  }
  checkTimeline(details.tags, details.slices, atlas.frames.front().sourceSize, frames);
}

void fuzzAseprite(std::string_view input) {
  const Limits limits{.maxWork = 10'000'000, .maxTextureBytes = 1 << 24};
  refusalOf([&] {
    const AsepriteFile file = readAseprite(input, limits);
    checkTimeline(file.tags, file.slices, file.size, std::vector<FrameDetails>(file.frames.size()));
    WorkMeter work(limits.maxWork);
    AsepritePainter painter(file, limits, work);
    for (size_t frame = 0; frame < file.frames.size(); ++frame) {
      require(painter.nextFrame().size() == file.size, "a frame has the size of the canvas");
    }
  });
}

}  // namespace offstage
