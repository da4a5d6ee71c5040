#include "renderer/pack/sheet_builder.hpp"

#include <fmt/core.h>
#include <fnmatch.h>

#include "protocol/base/assert.hpp"
#include "renderer/pack/formats/atlas_files.hpp"
#include "renderer/pack/sheet/frame_names.hpp"
#include "renderer/pack/sheet/placement.hpp"

namespace offstage::renderer {
namespace {

Digest digestOfPicture(const SheetPicture& picture) {
  Digest digest;
  for (const auto* images : {&picture.atScale, &picture.normalsAtScale}) {
    for (const StraightImage& image : *images) {
      digest = digestOf(digest, image.size(), digestOfVector(image.bytes));
    }
  }
  return digest;
}

// A name is its own pattern, even if it has brackets.
bool matchesGlob(const std::string& name, const std::string& glob) {
  return name == glob || fnmatch(glob.c_str(), name.c_str(), 0) == 0;
}

void checkSlice(const SheetFrame& frame, double factor) {
  const protocol::Insets& slice = *frame.slice;
  const PixelSize room = frame.atScale.back().source;
  if (std::round((slice.left + slice.right) * factor) <= room.width &&
      std::round((slice.top + slice.bottom) * factor) <= room.height) {
    return;
  }
  throw Error(ErrorCode::InvalidValue,
              fmt::format("the slice [{}, {}, {}, {}] does not fit in {}, which is {}x{}",
                          slice.top, slice.right, slice.bottom, slice.left, quote(frame.name),
                          room.width / factor, room.height / factor));
}

void disableRotation(Sheet& sheet, protocol::AtlasFormat format, std::string_view reader) {
  if (!sheet.options.rotate || !sheet.options.formats.contains(format)) return;
  sheet.options.rotate = false;
  sheet.warnings.push_back({WarningCode::UnsupportedFeature,
                            fmt::format("no frame is rotated, as {} cannot draw one", reader)});
}

void warnOfSplitAnimations(Sheet& sheet) {
  if (!sheet.options.formats.contains(protocol::AtlasFormat::Pixi)) return;
  for (const SheetAnimation& animation : sheet.animations) {
    if (animation.page) continue;
    sheet.warnings.push_back(
        {WarningCode::UnsupportedFeature,
         fmt::format("the animation {} is on several pages; in PixiJS, play it with "
                     "AnimatedSprite.fromFrames(sheet.data.animations[NAME])",
                     quote(animation.name))});
  }
}

}  // namespace

// Engines stretch a nine-slice only if it is whole and upright.
bool isTrimmed(const protocol::SpriteSource& source, const protocol::SheetOptions& options) {
  return options.trim && !options.isGrid() && !source.slice;
}

void checkHeldPixels(int64_t bytes, const Limits& limits) {
  if (bytes <= limits.maxTextureBytes) return;
  throw limitError(Limit::TextureBytes,
                   fmt::format("the sprites take over {} bytes, which is the limit (<limit>)",
                               limits.maxTextureBytes));
}

void failToFitPage(std::string_view what, PixelSize needed, int most,
                   const protocol::SheetOptions& options, const Limits& limits) {
  const std::string problem = fmt::format("{} needs {}x{} pixels, but a page is at most {} a side",
                                          what, needed.width, needed.height, most);
  if (options.maxSize > limits.maxSide) throw limitError(Limit::Side, problem + " (<limit>)");
  Error error(ErrorCode::InvalidValue, problem + " (maxSize or <limit>)");
  error.limit = Limit::SheetSide;
  throw Error(std::move(error));
}

SheetBuilder::SheetBuilder(protocol::SheetOptions options, const Limits& limits)
    : limits_(limits), sheet_{std::move(options)}, animations_(limits) {
  sheet_.scales = sheetScalesOf(sheet_.options);
  maxCells_ = pageRulesOf(sheet_, limits).maxSide;
  disableRotation(sheet_, protocol::AtlasFormat::Phaser, "Phaser 3");
  disableRotation(sheet_, protocol::AtlasFormat::Css, "a CSS background");
  disableRotation(sheet_, protocol::AtlasFormat::Godot, "Godot");
  disableRotation(sheet_, protocol::AtlasFormat::Unity, "Unity");
}

void SheetBuilder::add(const protocol::SpriteSource& source, LoadedSprite sprite) {
  OFFSTAGE_ASSERT(sprite.cutouts.size() % sheet_.scales.size() == 0);
  std::ranges::move(sprite.warnings, std::back_inserter(sheet_.warnings));
  const size_t count = sprite.cutouts.size() / sheet_.scales.size();
  for (size_t frame = sprite.frames.size(); frame < count; ++frame) {
    sprite.frames.push_back({sprite.fps ? numberedName(source.name, frame) : source.name});
  }
  for (size_t frame = 0; frame < count; ++frame) {
    std::vector<Cutout> atScale;
    for (size_t at = frame; at < sprite.cutouts.size(); at += count) {
      atScale.push_back(std::move(sprite.cutouts[at]));
    }
    addFrame(source, sprite.frames[frame], std::move(atScale));
  }
  if (sprite.fps) return animations_.addRendered(source.name, sprite.frames, *sprite.fps);
  for (const FrameSequence& sequence : sprite.animations) {
    if (sheet_.options.formats.contains(protocol::AtlasFormat::Gdx)) checkGdxName(sequence.name);
    animations_.addListed(sequence, sprite.frames, sheet_.options.fps);
  }
  if (source.document || !sprite.animations.empty()) return;
  for (const FrameDetails& frame : sprite.frames)
    animations_.addIfNumbered(frame.name, sheet_.options);
}

void SheetBuilder::addFrame(const protocol::SpriteSource& source, const FrameDetails& details,
                            std::vector<Cutout> cutouts) {
  const std::string& name = details.name;
  if (sheet_.options.formats.contains(protocol::AtlasFormat::Gdx)) checkGdxName(name);
  if (!names_.insert(name).second) {
    throw Error(ErrorCode::InvalidValue,
                "two sprites are named " + quote(name) +
                    (name == source.name ? "" : "; one is a frame of " + quote(source.name)));
  }
  if (std::ssize(names_) > limits_.maxNodes) {
    throw limitError(Limit::Nodes,
                     fmt::format("the sheet has over {} frames, which is the limit (<limit>)",
                                 limits_.maxNodes));
  }
  SheetFrame frame{.name = name,
                   .pivot = pivotOf(source, details),
                   .slice = source.slice ? source.slice : details.slice,
                   .ms = details.ms};
  SheetPicture picture;
  for (Cutout& cutout : cutouts) {
    frame.atScale.push_back({cutout.source, cutout.kept()});
    picture.atScale.push_back(std::move(cutout.pixels));
    picture.normalsAtScale.push_back(std::move(cutout.normals));
  }
  checkFits(frame, picture);
  if (frame.slice) checkSlice(frame, sheet_.scales.back().factor);
  frame.picture = addPicture(std::move(picture));
  if (frame.slice) sheet_.pictures[frame.picture].mayTurn = false;
  sheet_.frames.push_back(std::move(frame));
}

std::optional<Vec2> SheetBuilder::pivotOf(const protocol::SpriteSource& source,
                                          const FrameDetails& details) {
  std::optional<Vec2> pivot = source.pivot ? source.pivot : details.pivot;
  for (const protocol::PivotRule& rule : sheet_.options.pivots) {
    if (!matchesGlob(details.name, rule.glob) && !matchesGlob(source.name, rule.glob)) continue;
    matchedGlobs_.insert(rule.glob);
    pivot = rule.pivot;
  }
  return pivot;
}

void SheetBuilder::checkFits(const SheetFrame& frame, const SheetPicture& picture) const {
  const PixelSize cells = boxOf(picture, sheet_).size;
  if (std::max(cells.width, cells.height) <= maxCells_) return;
  const int cell = sheet_.scales.back().cellPixels;
  const std::string rounding =
      cell > 1 ? fmt::format(", in the steps of {} that these scales take,", cell) : "";
  failToFitPage(quote(frame.name) + rounding, {cells.width * cell, cells.height * cell},
                maxCells_ * cell, sheet_.options, limits_);
}

// Returns the picture's index in the sheet. Outside a grid, equal pictures share one.
size_t SheetBuilder::addPicture(SheetPicture picture) {
  const size_t next = sheet_.pictures.size();
  if (!sheet_.options.isGrid()) {
    const size_t first = picturesByDigest_.emplace(digestOfPicture(picture), next).first->second;
    if (first != next && sheet_.pictures[first].atScale == picture.atScale &&
        sheet_.pictures[first].normalsAtScale == picture.normalsAtScale)
      return first;
  }
  for (const StraightImage& image : picture.atScale) heldBytes_ += std::ssize(image.bytes);
  for (const StraightImage& image : picture.normalsAtScale) heldBytes_ += std::ssize(image.bytes);
  checkHeldPixels(heldBytes_, limits_);
  sheet_.pictures.push_back(std::move(picture));
  return next;
}

Sheet SheetBuilder::finish(WorkMeter& work) {
  sortByName();
  animations_.moveInto(sheet_);
  if (sheet_.options.formats.contains(protocol::AtlasFormat::Unity)) checkUnityNames(sheet_);
  for (const protocol::PivotRule& rule : sheet_.options.pivots) {
    if (matchedGlobs_.contains(rule.glob)) continue;
    sheet_.warnings.push_back(
        {WarningCode::UnsupportedFeature,
         fmt::format("no frame matches the pivot's pattern {}; the first is named {}",
                     quote(rule.glob), quote(sheet_.frames.front().name))});
  }
  placeFrames(sheet_, limits_, work);
  warnOfSplitAnimations(sheet_);
  return std::move(sheet_);
}

// So that the sheet does not depend on the order in which sprites were added.
void SheetBuilder::sortByName() {
  std::ranges::sort(sheet_.frames, naturallyBefore, &SheetFrame::name);
  std::vector<SheetPicture> sorted;
  std::vector<std::optional<size_t>> places(sheet_.pictures.size());
  for (SheetFrame& frame : sheet_.frames) {
    std::optional<size_t>& place = places[frame.picture];
    if (!place) {
      place = sorted.size();
      sorted.push_back(std::move(sheet_.pictures[frame.picture]));
    }
    frame.picture = *place;
  }
  sheet_.pictures = std::move(sorted);
}

}  // namespace offstage::renderer
