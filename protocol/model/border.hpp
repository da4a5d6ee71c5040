#pragma once

#include "protocol/model/drawable.hpp"

namespace offstage::protocol {

// Null if it has none.
inline const Border* borderOf(const Drawable& drawable) {
  if (const auto* rect = std::get_if<RectShape>(&drawable.content)) return rect->border.get();
  if (const auto* image = std::get_if<Image>(&drawable.content)) return image->border.get();
  return nullptr;
}

// The room that its border takes inside its box. An image's measured size includes this.
inline Insets borderWidthsOf(const Drawable& drawable) {
  const Border* border = borderOf(drawable);
  return border != nullptr ? border->widths : Insets{};
}

}  // namespace offstage::protocol
