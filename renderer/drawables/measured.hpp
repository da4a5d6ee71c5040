#pragma once

#include "renderer/drawables/painters.hpp"

namespace offstage::renderer {

// A drawable of any kind, with its box known and its assets found. Each call goes to its Painter.
class Measured {
 public:
  explicit Measured(const MeasureInput& input);

  const protocol::Drawable& drawable() const { return drawable_; }
  const Traits& traits() const { return traitsOf(drawable_); }
  Size size() const { return size_; }
  // What a layout adds to its position.
  Vec2 offset() const { return offset_; }
  Floors heightFloors() const;
  std::optional<double> baseline() const;
  // Of its own box.
  protocol::Radii radii() const;

  Ink ink(const View& view) const;
  void warn(WarningLog& warnings, const View& view) const;
  void paint(PaintContext& context, const View& view) const;

  // Null unless it is Drawn::AsList.
  const protocol::DrawList* list() const;
  // Null unless it is Drawn::AsModel.
  std::shared_ptr<const Model> model() const;
  // False if it has no model in view.
  bool paintModel(PaintContext& context, const ModelPlacement& placement, const View& view) const;

 private:
  const protocol::Drawable& drawable_;
  AnyPainter painter_;
  Size size_;
  Vec2 offset_;
};

}  // namespace offstage::renderer
