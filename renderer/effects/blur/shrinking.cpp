#include "renderer/effects/blur/shrinking.hpp"

#include "renderer/effects/blur/averaged_image.hpp"
#include "renderer/effects/blur/cell_grid.hpp"
#include "renderer/queue/sort.hpp"

namespace offstage::renderer {
namespace {

// Smaller cells would cost more as quads than they save in pixels.
constexpr int kSmallestCell = 16;
// A square's mean is the colour at its centre, if the gradient is at least this many squares long.
constexpr double kShortestGradient = 16;

bool isLongGradient(const Program& program, const Float4* constants, int scale) {
  if (program.ramp || program.fill == Fill::Conic || program.filter != Filter::None) return false;
  const auto [a, b, c, d] = constants[1];
  const double stretch = program.fill == Fill::Corners ? 1 : std::abs(constants[2][2]);
  return std::max(std::hypot(a, c), std::hypot(b, d)) * stretch * scale * kShortestGradient <= 1;
}

class PaintingShrinker {
 public:
  PaintingShrinker(PaintContext& context, TextureId painting, const PixelRect& region, int scale)
      : context_(context),
        frame_(context.recorder.frame()),
        painting_(painting),
        region_(region),
        scale_(scale),
        order_(sortedCommandsOf(frame_, painting)),
        detail_(frame_.textures[painting].bounds, std::max(scale, kSmallestCell)),
        images_(detail_) {
    for (const CommandId id : order_) markDetail(frame_.commands[id]);
  }

  Surface shrink(Original original) {
    const std::vector<PixelRect> detailed = detail_.cellsIn(detail_.bounds(), true);
    double detailedArea = 0;
    for (const PixelRect& part : detailed) detailedArea += part.area();
    if (smooth_.empty() || detailedArea > detail_.bounds().area() / 2) return {painting_};

    Recorder& recorder = context_.recorder;
    TextureId source = painting_;
    for (int scale = 2;; scale *= 2) {
      std::vector<PixelRect> parts = detailed;
      for (PixelRect& part : parts) part = scaledOut(part, 1.0 / scale);
      recorder.beginPainting(scaledOut(detail_.bounds(), 1.0 / scale), scale);
      if (!parts.empty()) fillHalved(context_, source, parts);
      if (scale == scale_) break;
      source = recorder.endPainting();
    }
    const Owner owner = recorder.owner();
    for (const SmoothPatch& smooth : smooth_) fillSmall(smooth);
    recorder.setOwner(owner);
    if (original == Original::Dropped) {
      for (const CommandId id : order_) {
        frame_.uncut.emplace_back(id, frame_.commands[id]);
        keepDetailOf(frame_.commands[id]);
      }
    }
    return {recorder.endPainting(1), scale_};
  }

 private:
  struct SmoothPatch {
    State state;
    Owner owner;
    Patch patch;
    PixelRect cells;
  };

  // Nothing beyond the region can be seen, so its sides are not edges.
  PixelRect wholeCellsOf(PixelRect bounds) const {
    const PixelRect outer = detail_.touchedBy(bounds);
    if (bounds.left == region_.left) bounds.left = outer.left;
    if (bounds.top == region_.top) bounds.top = outer.top;
    if (bounds.right == region_.right) bounds.right = outer.right;
    if (bounds.bottom == region_.bottom) bounds.bottom = outer.bottom;
    return detail_.coveredBy(bounds);
  }

  bool isSmooth(const DrawCommand& command, const Patch& patch) const {
    const State& state = command.state;
    const Program& program = state.program;
    if (patch.pointCount > 0 || !command.shortcuts.covered || program.clipped ||
        state.readsBackdrop() || state.compositing != Compositing::Over) {
      return false;
    }
    if (program.matrices > 0 && frame_.colorFilters[state.colorFilter].clamps) return false;
    if (program.fill != Fill::Solid) {
      return isLongGradient(program, &frame_.constants[patch.firstConstant], scale_);
    }
    return program.filter == Filter::None || canAverageImage(frame_, state, patch);
  }

  void markDetail(const DrawCommand& command) {
    // A 3D command has no patches, and an eraser may read beyond its own.
    if (command.state.is3d() || command.state.compositing == Compositing::Erase) {
      return detail_.mark(command.reach);
    }
    for (uint32_t i = 0; i < command.patchCount; ++i) {
      const Patch& patch = frame_.patches[command.firstPatch + i];
      const PixelRect& outer = patch.bounds;
      const PixelRect cells = isSmooth(command, patch) ? wholeCellsOf(outer) : PixelRect{};
      if (cells.empty()) {
        detail_.mark(outer);
        continue;
      }
      detail_.mark({outer.left, outer.top, outer.right, cells.top});
      detail_.mark({outer.left, outer.top, cells.left, outer.bottom});
      detail_.mark({cells.right, outer.top, outer.right, outer.bottom});
      detail_.mark({outer.left, cells.bottom, outer.right, outer.bottom});
      if (command.state.program.filter != Filter::None) {
        // What one image hides of another cannot be told from their means.
        if (!patch.opaque) {
          for (const PixelRect& shared : images_.cellsIn(cells, true)) detail_.mark(shared);
        }
        images_.mark(cells);
      }
      smooth_.push_back({command.state, command.owner, patch, cells});
    }
  }

  void fillSmall(const SmoothPatch& smooth) {
    const std::vector<PixelRect> parts = detail_.cellsIn(smooth.cells, false);
    if (parts.empty()) return;
    const Program& program = smooth.state.program;
    const Float4* constants = &frame_.constants[smooth.patch.firstConstant];
    Material material = Material::ofPremultiplied(constants[0]);
    material.shortcuts.opaque = smooth.patch.opaque;
    material.state.program.matrices = program.matrices;
    material.state.colorFilter = smooth.state.colorFilter;
    if (program.fill != Fill::Solid) {
      material.state.program.fill = program.fill;
      const auto [a, b, c, d] = constants[1];
      const double k = scale_;
      material.add(float4(a * k, b * k, c * k, d * k));
      for (int i = 1; i < program.fillConstants(); ++i) material.add(constants[1 + i]);
    }
    const PixelRect area = scaledOut(smooth.cells, 1.0 / scale_);
    if (program.filter != Filter::None) {
      addAveragedImage(context_, material, smooth.state, smooth.patch, area, scale_);
    }
    context_.recorder.setOwner(smooth.owner);
    for (const PixelRect& part : parts) {
      context_.recorder.fill(material, scaledOut(part, 1.0 / scale_), {toRect(area)});
    }
  }

  void keepDetailOf(DrawCommand& command) {
    const auto first = static_cast<uint32_t>(frame_.patches.size());
    for (uint32_t i = 0; i < command.patchCount; ++i) {
      const Patch whole = frame_.patches[command.firstPatch + i];
      if (whole.pointCount > 0) {
        frame_.patches.push_back(whole);
        continue;
      }
      for (const PixelRect& part : detail_.cellsIn(whole.bounds, true)) {
        frame_.patches.emplace_back(whole).bounds = part.intersected(whole.bounds);
      }
    }
    command.firstPatch = first;
    command.patchCount = frame_.patches.size() - first;
  }

  PaintContext& context_;
  Frame& frame_;
  TextureId painting_;
  PixelRect region_;
  int scale_;
  std::vector<CommandId> order_;
  CellGrid detail_;  // What has to be drawn at full size.
  CellGrid images_;
  std::vector<SmoothPatch> smooth_;
};

}  // namespace

void fillHalved(PaintContext& context, TextureId source, std::span<const PixelRect> parts) {
  const PixelRect bounds = context.recorder.frame().textures[source].bounds;
  Material material(kWhite);
  material.addImage({source}, {2, 0, 0, 2, -1.0 * bounds.left, -1.0 * bounds.top},
                    texelCenters(sizeOf(bounds)), Filter::Bilinear);
  material.shortcuts.opaque = false;
  for (const PixelRect& part : parts) context.recorder.fill(material, part, {toRect(part)});
}

Surface shrinkPainting(PaintContext& context, TextureId painting, const PixelRect& region,
                       int scale, Original original) {
  if (scale == 1) return {painting};
  return PaintingShrinker(context, painting, region, scale).shrink(original);
}

}  // namespace offstage::renderer
