#pragma once

#include <variant>

#include "renderer/drawables/backdrop_blur.hpp"
#include "renderer/drawables/ellipse.hpp"
#include "renderer/drawables/group.hpp"
#include "renderer/drawables/image.hpp"
#include "renderer/drawables/line.hpp"
#include "renderer/drawables/list.hpp"
#include "renderer/drawables/mesh.hpp"
#include "renderer/drawables/particles.hpp"
#include "renderer/drawables/path.hpp"
#include "renderer/drawables/points.hpp"
#include "renderer/drawables/qr.hpp"
#include "renderer/drawables/rect.hpp"
#include "renderer/drawables/text.hpp"
#include "renderer/drawables/tile_map.hpp"
#include "renderer/drawables/triangles.hpp"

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
