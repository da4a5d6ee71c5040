#include "renderer/drawables/painter_sizer.hpp"

#include "renderer/drawables/measured.hpp"

namespace offstage::renderer {

ContentSize PainterSizer::measure(const protocol::Drawable& drawable, const protocol::Extent& width,
                                  const protocol::Extent& height) const {
  const Measured measured({drawable, {width, height}, resources_});
  return {measured.size(), measured.heightFloors(), measured.baseline()};
}

bool PainterSizer::distorts(const protocol::Drawable& drawable) const {
  return std::visit(
      [&]<typename Fields>(const Fields& fields) -> bool {
        if constexpr (Painter<Fields>::kTraits.sizing == Sizing::KeepsAspect) {
          return Painter<Fields>::distorts(fields);
        } else {
          return false;
        }
      },
      drawable.content);
}

double PainterSizer::longestWord(const protocol::Drawable& drawable) const {
  return std::visit(
      [&]<typename Fields>(const Fields& fields) -> double {
        if constexpr (Painter<Fields>::kTraits.sizing == Sizing::Wraps) {
          return Painter<Fields>::longestWord(fields, resources_);
        } else {
          return 0;
        }
      },
      drawable.content);
}

}  // namespace offstage::renderer
