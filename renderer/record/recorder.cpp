#include "renderer/record/recorder.hpp"

#include <fmt/core.h>

#include "protocol/base/error.hpp"
#include "renderer/queue/meshes/mesh_maps.hpp"
#include "renderer/record/polygon.hpp"

namespace offstage::renderer {
namespace {

// In WorkMeter units, from timings on llvmpipe.
constexpr double kPatchWork = 600;
constexpr double kStripWork = 250;  // A further rectangle of a command, with a colour and a mask.
constexpr double kPaintingWork = 40'000;
constexpr double kTriangleWork = 200;
constexpr double kWorkPerPixel3d = 20;
constexpr double kMipmapWorkPerPixel = 3;

double workPerPixel(const Program& program, bool covered) {
  const double filter = std::array{0, 1, 3, 28}[static_cast<size_t>(program.filter)];
  return 1 + filter + (program.fill != Fill::Solid ? 1.5 : 0) + (covered ? 0 : 1) +
         program.matrices + (program.clipped ? 1 : 0) +
         (program.mix != protocol::Blend::Normal ? 5 : 0);
}

// Pixels that an interval covers equally.
struct Band {
  int from = 0;
  int to = 0;
  float weight = 1;
};

std::array<Band, 3> bandsOf(double from, double to) {
  const auto first = static_cast<int>(std::ceil(from));
  const auto last = static_cast<int>(std::floor(to));
  if (first > last) return {Band{last, first, static_cast<float>(to - from)}};
  return {Band{first > from ? first - 1 : first, first, static_cast<float>(first - from)},
          Band{first, last},
          Band{last, last < to ? last + 1 : last, static_cast<float>(to - last)}};
}

// A clip between pixels is anti-aliased by giving its edge rows and columns patches of their own.
template <typename Visit>
void forEachCell(const Rect& clip, const PixelRect& within, Visit&& visit) {
  if (clip.empty()) return;
  for (const Band& row : bandsOf(clip.top, clip.bottom)) {
    for (const Band& column : bandsOf(clip.left, clip.right)) {
      const PixelRect cell = within.intersected({column.from, row.from, column.to, row.to});
      if (!cell.empty()) visit(cell, row.weight * column.weight);
    }
  }
}

}  // namespace

std::optional<PixelRect> wholePixels(const Rect& rect) {
  constexpr double kRoundingError = 1e-4;
  const PixelRect inner = roundIn(rect.inflated(kRoundingError));
  if (inner.empty() || !toRect(inner).inflated(kRoundingError).contains(rect)) return std::nullopt;
  return inner;
}

void checkTextureBytes(int64_t bytes, const Limits& limits) {
  if (bytes <= limits.maxTextureBytes) return;
  throw limitError(
      Limit::TextureBytes,
      fmt::format("the frame needs {} bytes of masks, images and layers at once; the limit "
                  "is {} (<limit>)",
                  bytes, limits.maxTextureBytes));
}

Recorder::Recorder(PixelSize size, const Limits& limits, WorkMeter& work)
    : limits_(limits), work_(work) {
  const PixelRect whole{0, 0, size.width, size.height};
  beginPainting(whole);
  frame_.textures[kFrameTexture].bounds = whole;
}

void Recorder::setOwner(const Owner& owner) {
  owner_ = owner;
  endCommand();
}

void Recorder::setRank(const Rank& rank) {
  groups_.back().rank = rank;
  endCommand();
}

void Recorder::fill(const Material& material, const PixelRect& rect, const Clip& clip) {
  if (rect.empty()) return;
  if (clip.rect.contains(toRect(rect))) return addPatch(material, clip, {rect}, rect.area(), 1);
  forEachCell(clip.rect, rect, [&](const PixelRect& cell, float weight) {
    addPatch(material, clip, {cell}, cell.area(), weight);
  });
}

void Recorder::fillPieces(const Material& material, std::span<const MaskPiece> pieces, int x, int y,
                          const TextureSlot& slot, const Clip& clip) {
  const auto mapOf = [&](const MaskPiece& piece) {
    return float4(1, 1, slot.x + piece.x - piece.bounds.left - x,
                  slot.y + piece.y - piece.bounds.top - y);
  };
  const auto fillOne = [&](const MaskPiece& piece) {
    fill(withMask(material, slot.texture, mapOf(piece)), piece.bounds.moved(x, y), clip);
  };
  PixelRect bounds;
  for (const MaskPiece& piece : pieces) bounds = bounds.united(piece.bounds);
  bounds = bounds.moved(x, y);
  if (pieces.size() < 2 || material.constants().size() > 1 || !clip.rect.contains(toRect(bounds))) {
    for (const MaskPiece& piece : pieces) fillOne(piece);
    return;
  }

  // The rest differ from the first only in their places.
  OFFSTAGE_ASSERT(!pieces.front().bounds.empty());
  fillOne(pieces.front());
  const Float4 color = frame_.constants[frame_.patches.back().firstConstant];
  double area = 0;
  for (const MaskPiece& piece : pieces.subspan(1)) {
    Patch& patch = frame_.patches.emplace_back();
    patch.bounds = piece.bounds.moved(x, y);
    patch.firstConstant = frame_.constants.size();
    frame_.constants.push_back(color);
    frame_.constants.push_back(mapOf(piece));
    area += static_cast<double>(sizeOf(piece.bounds).area());
  }
  DrawCommand& command = frame_.commands.back();
  command.bounds = command.bounds.united(bounds);
  command.patchCount += pieces.size() - 1;
  extendReach(bounds);
  work_.charge(kStripWork * static_cast<double>(pieces.size() - 1) +
                   area * workPerPixel(command.state.program, false),
               "shading");
}

void Recorder::fill(const Material& material, std::span<const Vec2> polygon, const Clip& clip) {
  const PixelRect bounds = roundOut(boundsOf(polygon));
  if (clip.rect.contains(toRect(bounds))) return addPolygon(material, clip, polygon, 1);
  forEachCell(clip.rect, bounds, [&](const PixelRect& cell, float weight) {
    addPolygon(material, clip, cutToRect(polygon, toRect(cell)).view(), weight);
  });
}

void Recorder::addPolygon(const Material& material, const Clip& clip, std::span<const Vec2> polygon,
                          float weight) {
  OFFSTAGE_ASSERT(polygon.size() <= UINT8_MAX);
  const double area = areaOf(polygon);
  if (!std::isnormal(area)) return;
  const Patch patch{.bounds = roundOut(boundsOf(polygon)).intersected(roundOut(clip.rect)),
                    .firstPoint = static_cast<uint32_t>(frame_.points.size()),
                    .pointCount = static_cast<uint8_t>(polygon.size())};
  if (patch.bounds.empty()) return;
  // A device rounds to this grid anyway, but GL only after a transform whose error could tip it.
  const auto onGrid = [](double value) {
    return static_cast<float>(std::llrint(value * 256)) / 256;
  };
  for (const Vec2 point : polygon) frame_.points.push_back({onGrid(point.x), onGrid(point.y)});
  // A thin diagonal costs by its length: the rasteriser shades whole 4x4 blocks.
  addPatch(material, clip, patch, area + 4.0 * (patch.bounds.width() + patch.bounds.height()),
           weight);
}

Material Recorder::settleFilter(const Material& material) {
  ColorFilter filter;
  Material settled = material.withFilterSettled(filter);
  if (filter.count == 0) return settled;
  const auto [entry, isNew] = colorFilters_.try_emplace(filter, frame_.colorFilters.nextId());
  if (isNew) frame_.colorFilters.add(filter);
  settled.state.colorFilter = entry->second;
  return settled;
}

void Recorder::addPatch(const Material& material, const Clip& clip, Patch patch, double area,
                        float weight) {
  if (material.pendingFilter != nullptr) [[unlikely]] {
    return addPatch(settleFilter(material), clip, patch, area, weight);
  }
  // The geometry writer copies as many constants as the program has.
  OFFSTAGE_ASSERT(std::ssize(material.constants()) == material.state.program.constants());
  State state = material.state;
  state.clip = clip.mask;
  state.program.clipped = clip.mask != kNoTexture;
  Shortcuts shortcuts = material.shortcuts;
  shortcuts.opaque = shortcuts.opaque && shortcuts.covered && weight == 1 && !state.program.clipped;
  const bool continues = commandOpen_ && frame_.commands.back().state == state;
  const bool isStrip = continues && patch.pointCount == 0 && material.constants().size() <= 2;
  work_.charge(
      (isStrip ? kStripWork : kPatchWork) + area * workPerPixel(state.program, shortcuts.covered),
      "shading");

  patch.opaque = shortcuts.opaque;
  patch.firstConstant = frame_.constants.size();
  frame_.constants.insert(frame_.constants.end(), material.constants().begin(),
                          material.constants().end());
  Float4& color = frame_.constants[patch.firstConstant];
  for (float& channel : color) channel *= weight;
  // llvmpipe may run the plain shader in 8 bits, and then truncates, so the colour is rounded here.
  if (shortcuts.covered && state.program == Program{.coverage = state.program.coverage}) {
    for (float& channel : color) channel = static_cast<float>(std::lrint(channel * 255)) / 255;
  }

  if (!continues) openCommand(state, shortcuts);
  DrawCommand& command = frame_.commands.back();
  command.shortcuts = command.shortcuts & shortcuts;
  command.bounds = command.bounds.united(patch.bounds);
  ++command.patchCount;
  frame_.patches.push_back(patch);
  extendReach(patch.bounds);
}

void Recorder::openCommand(const State& state, const Shortcuts& shortcuts) {
  const OpenGroup& group = groups_.back();
  frame_.groups[group.id].push_back({group.rank, frame_.commands.nextId()});
  frame_.commands.add({.state = state,
                       .shortcuts = shortcuts,
                       .queue = group.rank.queue,
                       .firstPatch = static_cast<uint32_t>(frame_.patches.size()),
                       .owner = owner_});
  commandOpen_ = true;
}

void Recorder::addObject3d(State state, Object3d object, const PixelRect& bounds,
                           const Clip& clip) {
  const double triangles =
      object.primitive ? static_cast<double>(object.primitive->indices.size()) / 3 : 2;
  work_.charge(kPaintingWork + kTriangleWork * triangles + kWorkPerPixel3d * bounds.area(),
               "shading in 3D");
  for (const MeshMap& map : mapsOf(object)) {
    if (map.texture == nullptr || !meshImages_.insert(map.texture->image.get()).second) continue;
    work_.charge(kMipmapWorkPerPixel * map.texture->image->size().area(), "making mipmaps");
  }
  state.clip = clip.mask;
  state.program.clipped = clip.mask != kNoTexture;
  object.clip = clip.rect;
  object.camera = camera_;
  openCommand(state, {});
  frame_.commands.back().bounds = bounds;
  frame_.commands.back().object = frame_.objects3d.add(std::move(object));
  extendReach(bounds);
  endCommand();
}

void Recorder::extendReach(const PixelRect& reach) {
  if (!commandOpen_) return;
  frame_.commands.back().reach = frame_.commands.back().reach.united(reach);
  targets_.back().drawn = targets_.back().drawn.united(reach);
}

GroupId Recorder::openGroup() {
  const GroupId id = frame_.groups.add({});
  groups_.push_back({id, {}});
  endCommand();
  return id;
}

void Recorder::beginGroup() {
  const OpenGroup outer = groups_.back();
  const GroupId id = openGroup();
  frame_.groups[outer.id].push_back({outer.rank, id});
}

void Recorder::endGroup() {
  OFFSTAGE_ASSERT(groups_.size() > 1);
  groups_.pop_back();
  endCommand();
}

TextureId Recorder::addTexture(Texture texture) { return frame_.textures.add(std::move(texture)); }

void Recorder::beginPainting(const PixelRect& region, int scale) {
  targets_.push_back(
      {addTexture({{}, Painting{.group = openGroup(), .scale = scale}}), region, {}});
}

TextureId Recorder::endPainting(int border) {
  OFFSTAGE_ASSERT(targets_.size() > 1);
  const Target target = targets_.back();
  targets_.pop_back();
  endGroup();
  if (target.drawn.empty()) return kNoTexture;
  const PixelRect bounds = target.drawn.inflated(border);
  if (std::max(bounds.width(), bounds.height()) > limits_.maxSide) {
    throw limitError(Limit::Side,
                     fmt::format("a layer needs {}x{} pixels; the limit is {} a side (<limit>)",
                                 bounds.width(), bounds.height(), limits_.maxSide));
  }
  work_.charge(kPaintingWork + bounds.area() / 2, "making layers");
  frame_.textures[target.texture].bounds = bounds;
  return target.texture;
}

}  // namespace offstage::renderer
