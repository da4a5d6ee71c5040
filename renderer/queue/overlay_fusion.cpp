#include "renderer/queue/overlay_fusion.hpp"

namespace offstage::renderer {
namespace {

// The one rectangle that a command draws whole, unclipped and with the usual blend, or null.
Patch* soleRectOf(Frame& frame, const DrawCommand& command) {
  const State& state = command.state;
  if (command.patchCount != 1 || !command.shortcuts.covered || state.program.clipped ||
      state.readsBackdrop() || state.compositing != Compositing::Over) {
    return nullptr;
  }
  Patch& patch = frame.patches[command.firstPatch];
  return patch.pointCount == 0 ? &patch : nullptr;
}

// How many times the command enlarges a painting that it shows as it is and where it is, or 1.
int enlargementOf(Frame& frame, const DrawCommand& command) {
  if (command.state.program != Program{.filter = Filter::Bilinear}) return 1;
  const Texture& texture = frame.textures[command.state.image];
  const auto* painting = std::get_if<Painting>(&texture.content);
  const Patch* patch = soleRectOf(frame, command);
  if (painting == nullptr || patch == nullptr) return 1;
  const Float4* constants = &frame.constants[patch->firstConstant];
  const float step = 1 / static_cast<float>(painting->scale);
  const PixelRect& bounds = texture.bounds;
  const Rect read = Affine::scaling(step, step).boundsOf(toRect(patch->bounds)).inflated(0.5);
  const bool asItIs = constants[0] == Float4{1, 1, 1, 1} &&
                      constants[1] == Float4{step, 0, 0, step} &&
                      constants[2] == Float4{static_cast<float>(-bounds.left),
                                             static_cast<float>(-bounds.top), 0, 0};
  return asItIs && toRect(bounds).contains(read) ? painting->scale : 1;
}

// Where a gradient ends, enlarging is off by up to a quarter of its change over one texel.
bool survivesEnlarging(const Program& program, const Float4* constants, int scale) {
  constexpr double kMostChangeInTexel = 6.0 / 255;
  if (program.filter != Filter::None || program.matrices > 0) return false;
  if (program.fill == Fill::Solid) return true;
  if (program.ramp || (program.fill != Fill::Linear && program.fill != Fill::Radial)) return false;
  const auto [a, b, c, d] = constants[1];
  const double perPixel = std::max(std::hypot(a, c), std::hypot(b, d)) * std::abs(constants[2][2]);
  double change = 0;
  for (int i = 0; i < 4; ++i)
    change = std::max<double>(change, std::abs(constants[4][i] - constants[3][i]));
  return change * perPixel * scale <= kMostChangeInTexel;
}

bool moveOntoImageOf(Frame& frame, const DrawCommand& enlarged, DrawCommand& overlay) {
  const int scale = enlargementOf(frame, enlarged);
  Patch* patch = scale > 1 ? soleRectOf(frame, overlay) : nullptr;
  if (patch == nullptr || patch->bounds != enlarged.bounds) return false;
  Float4* constants = &frame.constants[patch->firstConstant];
  // An opaque overlay hides the blur, which is then not enlarged at all.
  if (patch->opaque || !survivesEnlarging(overlay.state.program, constants, scale)) return false;
  if (overlay.state.program.fill != Fill::Solid) {
    for (float& factor : constants[1]) factor *= static_cast<float>(scale);
  }
  overlay.bounds = overlay.reach = patch->bounds = frame.textures[enlarged.state.image].bounds;
  return true;
}

}  // namespace

void fuseOverlays(Frame& frame, DrawOrder& order) {
  // A pass of a blur is read by one command only, so nothing else sees what is added to it.
  for (std::vector<CommandId>& commands : order) {
    size_t kept = 0;
    for (const CommandId id : commands) {
      const DrawCommand* under = kept > 0 ? &frame.commands[commands[kept - 1]] : nullptr;
      if (under != nullptr && moveOntoImageOf(frame, *under, frame.commands[id])) {
        order[under->state.image].push_back(id);
      } else {
        commands[kept++] = id;
      }
    }
    commands.resize(kept);
  }
}

}  // namespace offstage::renderer
