#pragma once

#include <variant>

#include "renderer/drawables/types/backdrop_blur.hpp"
#include "renderer/drawables/types/ellipse.hpp"
#include "renderer/drawables/types/group.hpp"
#include "renderer/drawables/types/image.hpp"
#include "renderer/drawables/types/line.hpp"
#include "renderer/drawables/types/list.hpp"
#include "renderer/drawables/types/mesh.hpp"
#include "renderer/drawables/types/particles.hpp"
#include "renderer/drawables/types/path.hpp"
#include "renderer/drawables/types/points.hpp"
#include "renderer/drawables/types/qr.hpp"
#include "renderer/drawables/types/rect.hpp"
#include "renderer/drawables/types/text.hpp"
#include "renderer/drawables/types/tile_map.hpp"
#include "renderer/drawables/types/triangles.hpp"

namespace offstage::renderer {

template <typename Content>
struct PainterTable;

// Follows protocol::Content, so a kind that is added there needs a Painter here.
template <typename... Fields>
struct PainterTable<std::variant<Fields...>> {
  static_assert((PainterOf<Painter<Fields>, Fields> && ...));

  using AnyPainter = std::variant<Painter<Fields>...>;
  static constexpr std::array<Traits, sizeof...(Fields)> kTraits{Painter<Fields>::kTraits...};
};

using AnyPainter = PainterTable<protocol::Content>::AnyPainter;

inline const Traits& traitsOf(const protocol::Drawable& drawable) {
  return PainterTable<protocol::Content>::kTraits[drawable.content.index()];
}

// A node that leaves its parent's plane. Its 2D descendants lie on a plane of its own.
inline bool starts3d(const protocol::Node& node) {
  return node.transform3d || traitsOf(node.drawable).drawn == Drawn::AsModel;
}

}  // namespace offstage::renderer
