#include "renderer/pack/sheet_builder.hpp"

#include <fmt/core.h>

#include "protocol/base/assert.hpp"
#include "renderer/pack/atlas_files.hpp"
#include "renderer/pack/frame_names.hpp"
#include "renderer/pack/placement.hpp"

namespace offstage::renderer {
namespace {

Digest digestOfPicture(const SheetPicture& picture) {
  Digest digest;
  for (const StraightImage& image : picture.atScale) {
    const std::string_view bytes(reinterpret_cast<const char*>(image.row(0)), image.byteSize());
    digest = digestOf(digest, image.size(), digestOfBytes(bytes));
  }
  return digest;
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
    : limits_(limits), sheet_{std::move(options)} {
  sheet_.scales = sheetScalesOf(sheet_.options);
  maxCells_ = pageRulesOf(sheet_, limits).maxSide;
  disableRotation(sheet_, protocol::AtlasFormat::Phaser, "Phaser 3");
  disableRotation(sheet_, protocol::AtlasFormat::Css, "a CSS background");
}

void SheetBuilder::add(const protocol::SpriteSource& source, LoadedSprite sprite) {
  OFFSTAGE_ASSERT(sprite.cutouts.size() % sheet_.scales.size() == 0);
  std::ranges::move(sprite.warnings, std::back_inserter(sheet_.warnings));
  const size_t count = sprite.cutouts.size() / sheet_.scales.size();
  for (size_t frame = 0; frame < count; ++frame) {
    std::vector<Cutout> atScale;
    for (size_t at = frame; at < sprite.cutouts.size(); at += count) {
      atScale.push_back(std::move(sprite.cutouts[at]));
    }
    const std::string name = sprite.fps ? fmt::format("{}_{:04}", source.name, frame) : source.name;
    addFrame(source, name, std::move(atScale));
    if (sprite.fps) {
      rendered_[source.name].fps = *sprite.fps;
      rendered_[source.name].names.emplace(frame, name);
    } else if (const auto numbered = source.document ? std::nullopt : splitNumberedName(name)) {
      Sequence& sequence = numbered_[numbered->stem.empty() ? sheet_.options.name : numbered->stem];
      sequence.fps = sheet_.options.fps;
      sequence.names.emplace(numbered->number, name);
    }
  }
}

void SheetBuilder::addFrame(const protocol::SpriteSource& source, std::string name,
                            std::vector<Cutout> cutouts) {
  if (sheet_.options.formats.contains(protocol::AtlasFormat::Gdx)) checkGdxName(name);
  if (!names_.insert(name).second) {
    throw Error(ErrorCode::InvalidValue, "two sprites are named " + quote(name));
  }
  if (std::ssize(names_) > limits_.maxNodes) {
    throw limitError(Limit::Nodes,
                     fmt::format("the sheet has over {} frames, which is the limit (<limit>)",
                                 limits_.maxNodes));
  }
  SheetFrame frame{.name = std::move(name), .pivot = source.pivot, .slice = source.slice};
  SheetPicture picture;
  for (Cutout& cutout : cutouts) {
    frame.atScale.push_back({cutout.source, cutout.kept()});
    picture.atScale.push_back(std::move(cutout.pixels));
  }
  checkFits(frame, picture);
  if (frame.slice) checkSlice(frame, sheet_.scales.back().factor);
  frame.picture = addPicture(std::move(picture));
  if (frame.slice) sheet_.pictures[frame.picture].mayTurn = false;
  sheet_.frames.push_back(std::move(frame));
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
    if (first != next && sheet_.pictures[first].atScale == picture.atScale) return first;
  }
  for (const StraightImage& image : picture.atScale) heldBytes_ += std::ssize(image.bytes);
  checkHeldPixels(heldBytes_, limits_);
  sheet_.pictures.push_back(std::move(picture));
  return next;
}

Sheet SheetBuilder::finish(WorkMeter& work) {
  sortByName();
  listAnimations();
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

void SheetBuilder::listAnimations() {
  const auto warnLeftOut = [&](const std::string& name, const std::string& cause) {
    sheet_.warnings.push_back({WarningCode::UnsupportedFeature,
                               fmt::format("the animation {} is left out{}", quote(name), cause)});
  };
  for (auto& [name, sequence] : numbered_) {
    const auto& names = sequence.names;
    if (names.begin()->first == names.rbegin()->first) continue;
    const auto sameNumber = [](const auto& a, const auto& b) { return a.first == b.first; };
    if (const auto twin = std::ranges::adjacent_find(names, sameNumber); twin != names.end()) {
      warnLeftOut(name, fmt::format(", as two images have the number {}", twin->first));
    } else if (!rendered_.emplace(name, std::move(sequence)).second) {
      warnLeftOut(name, " for the numbered images, as a document has that name");
    }
  }
  for (const auto& [name, sequence] : rendered_) {
    if (sheet_.options.formats.contains(protocol::AtlasFormat::Gdx) && names_.contains(name)) {
      warnLeftOut(name, " of the libGDX atlas, as a frame has that name");
    }
    SheetAnimation& animation = sheet_.animations.emplace_back(SheetAnimation{name, sequence.fps});
    for (const auto& [number, frameName] : sequence.names) {
      const auto frame =
          std::ranges::lower_bound(sheet_.frames, frameName, naturallyBefore, &SheetFrame::name);
      animation.frames.push_back(frame - sheet_.frames.begin());
      animation.numbers.push_back(number);
    }
  }
  std::ranges::sort(sheet_.animations, naturallyBefore, &SheetAnimation::name);
}

}  // namespace offstage::renderer
