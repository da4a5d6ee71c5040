#pragma once

#include "renderer/drawables/painters.hpp"

namespace offstage::renderer {

// Answers layout's questions from the painters.
class PainterSizer final : public Sizer {
 public:
  explicit PainterSizer(Resources& resources) : resources_(resources) {}

  Sizing sizingOf(const protocol::Drawable& drawable) const override {
    return traitsOf(drawable).sizing;
  }
  bool leavesParentPlane(const protocol::Node& node) const override { return starts3d(node); }
  ContentSize measure(const protocol::Drawable& drawable, const protocol::Extent& width,
                      const protocol::Extent& height) const override;
  bool distorts(const protocol::Drawable& drawable) const override;
  double longestWord(const protocol::Drawable& drawable) const override;

 private:
  Resources& resources_;
};

}  // namespace offstage::renderer
