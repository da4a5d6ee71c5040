#pragma once

#include "protocol/model/effects.hpp"
#include "renderer/drawables/common/painter.hpp"
#include "renderer/drawables/common/shader_loading.hpp"
#include "renderer/effects/backdrop.hpp"

namespace offstage::renderer {

template <>
class Painter<protocol::BackdropBlur> {
 public:
  static constexpr Traits kTraits{Sizing::AnyBox, Snap::Origin, BoxCorners::Rounded,
                                  Drawn::OverBackdrop};

  Painter(const protocol::BackdropBlur& fields, const MeasureInput& input)
      : fields_(fields),
        effects_(input.drawable.filterAndMask.get()),
        resources_(input.resources),
        size_(input.givenSize()) {}

  Size size() const { return size_; }
  Ink ink(const View& /*view*/) const { return {toRect(size_)}; }
  void warn(WarningLog& /*warnings*/, Place /*place*/, const View& /*view*/) const {}

  void paint(PaintContext& context, const View& view) const {
    const Box box = boxOf(toRect(size_), fields_.radii, view);
    if (view.silhouette) return fillBox(context, {kWhite, view}, box, view);
    protocol::FilterList filter{{protocol::FilterStep::Kind::Blur, fields_.blur / 2}};
    if (effects_ != nullptr)
      filter.insert(filter.end(), effects_->filter.begin(), effects_->filter.end());
    if (effects_ == nullptr || !effects_->shader) return filterBackdrop(context, filter, box, view);
    shadeBackdrop(context, filter, loadShader(*effects_->shader, resources_, context.warnings), box,
                  view);
  }

 private:
  const protocol::BackdropBlur& fields_;
  const protocol::FilterAndMask* effects_;
  Resources& resources_;
  Size size_;
};

}  // namespace offstage::renderer
