#include "renderer/queue/reports/flat_views.hpp"

#include <algorithm>
#include <optional>

#include "renderer/queue/sort.hpp"

namespace offstage::renderer {
namespace {

constexpr Color kFacingTheViewer{128.F / 255, 128.F / 255, 1, 1};

Float4 withAlpha(const Color& color, float alpha) {
  return {color.r * alpha, color.g * alpha, color.b * alpha, alpha};
}

// A layer with only 2D in it is recoloured where it is composited, so its masks and filters still
// see the colours that they were given.
class FlatRecoloring {
 public:
  FlatRecoloring(Frame& frame, const FlatView& view)
      : frame_(frame), view_(view), holds3d_(frame.textures.size()), done_(frame.textures.size()) {
    constexpr ColorMatrix kToWhite{Float4{0, 0, 0, 1}, {0, 0, 0, 1}, {0, 0, 0, 1}};
    toWhite_ = frame.colorFilters.add({.matrices = {kToWhite}, .count = 1});
  }

  void run() {
    std::optional<Float4>& clear = std::get<Painting>(frame_.textures[kFrameTexture].content).clear;
    clear = withAlpha(colorAt(0), clear.value_or(Float4{})[3]);
    recolorTarget(kFrameTexture, 1);
  }

 private:
  Color colorAt(double grey) const {
    if (view_.mode == protocol::ViewMode::Normals) return kFacingTheViewer;
    const auto level = static_cast<float>(grey);
    return {level, level, level, 1};
  }

  bool shadesItself(const DrawCommand& command) const {
    return command.state.is3d() && frame_.objects3d[command.object].lighting != nullptr;
  }

  bool shows3d(const DrawCommand& command) {
    const State& state = command.state;
    if (shadesItself(command)) return true;
    if (state.image == kNoTexture || state.program.channels != Channels::Color) return false;
    std::optional<bool>& known = holds3d_[state.image];
    if (!known) {
      known = std::ranges::any_of(sortedCommandsOf(frame_, state.image),
                                  [&](CommandId id) { return shows3d(frame_.commands[id]); });
    }
    return *known;
  }

  void recolorTarget(TextureId target, double grey) {
    if (target == kNoTexture || done_[target]) return;
    done_[target] = true;
    std::optional<Place> erasing;
    for (const CommandId id : sortedCommandsOf(frame_, target)) {
      DrawCommand& command = frame_.commands[id];
      Compositing& compositing = command.state.compositing;
      if (compositing == Compositing::Erase) {
        if (erasesAnything(command)) erasing = command.owner.place;
        continue;
      }
      // A pane is added to what it has erased, and the taps of a blur to each other.
      if (erasing != command.owner.place && command.state.program.filter != Filter::Blur) {
        compositing = Compositing::Over;
      }
      recolor(command, grey);
    }
  }

  bool erasesAnything(const DrawCommand& eraser) const {
    return std::ranges::any_of(patchesOf(frame_, eraser), [&](const Patch& patch) {
      return frame_.constants[patch.firstConstant][3] > 0;
    });
  }

  void recolor(DrawCommand& command, double grey) {
    State& state = command.state;
    if (shadesItself(command)) return;
    if (state.is3d()) {
      const Object3d& object = frame_.objects3d[command.object];
      const bool tested = object.kind == Object3d::Kind::Flat;
      return recolorTarget(state.image, tested ? view_.testedGreys.at(object.camera) : grey);
    }
    state.program.mix = protocol::Blend::Normal;
    state.program.matrices = 0;
    state.colorFilter = {};
    if (shows3d(command)) {
      setColor(command, kWhite);
      return recolorTarget(state.image, grey);
    }
    if (state.program.fill != Fill::Solid) {
      state.program.matrices = 1;
      state.colorFilter = toWhite_;
    } else if (state.program.filter != Filter::None && state.program.channels == Channels::Color) {
      state.program.channels = Channels::Alpha;
    }
    const bool isBackground = std::ranges::count(view_.backgrounds, command.owner.place) > 0;
    setColor(command, colorAt(isBackground ? 0 : grey));
  }

  void setColor(const DrawCommand& command, const Color& color) {
    // As in the recorder, a colour that the plain shader may draw has 8 bits.
    const Program& program = command.state.program;
    const bool plain = program == Program{.coverage = program.coverage};
    for (const Patch& patch : patchesOf(frame_, command)) {
      Float4& constant = frame_.constants[patch.firstConstant];
      constant = withAlpha(color, constant[3]);
      if (!plain) continue;
      for (float& channel : constant) channel = std::rint(channel * 255) / 255;
    }
  }

  Frame& frame_;
  const FlatView& view_;
  IdVector<TextureId, std::optional<bool>> holds3d_;
  IdVector<TextureId, bool> done_;
  ColorFilterId toWhite_{};
};

}  // namespace

void recolorFlatParts(Frame& frame, const FlatView& view) { FlatRecoloring(frame, view).run(); }

}  // namespace offstage::renderer
