#include "renderer/svg/draw/simpler_shapes.hpp"

#include <utility>

namespace offstage::renderer::svg {

// Each piece repeats the last segment of the one before, so that no join is lost.
NodePtr inPieces(const Shape& shape) {
  using Verb = protocol::Path::Verb;
  constexpr size_t kVerbsPerPiece = 24;
  Stroke opaque = *shape.stroke;
  opaque.paint.color.a = 1;
  const auto stroke = std::make_shared<const Stroke>(std::move(opaque));
  Group pieces;
  protocol::Path piece;
  const auto endPiece = [&] {
    pieces.children.push_back(makeNode(Shape{
        .outline = outlineOf(std::exchange(piece, {})), .stroke = stroke, .smooth = shape.smooth}));
  };
  const Vec2* next = shape.outline->path.points.data();
  Vec2 start;
  for (const Verb verb : shape.outline->path.verbs) {
    if (verb == Verb::Move) {
      if (piece.verbs.size() >= kVerbsPerPiece) endPiece();
      piece.moveTo(start = *next++);
      continue;
    }
    const Vec2 from = piece.points.back();
    const auto add = [&] {
      verb == Verb::Cubic ? piece.cubicTo(next[0], next[1], next[2])
                          : piece.lineTo(verb == Verb::Close ? start : *next);
    };
    add();
    if (piece.verbs.size() > kVerbsPerPiece) {
      endPiece();
      piece.moveTo(from);
      add();
    }
    next += verb == Verb::Cubic ? 3 : verb == Verb::Line ? 1 : 0;
  }
  endPiece();
  return makeNode(Layer{makeNode(std::move(pieces)), shape.stroke->paint.color.a});
}

NodePtr asClippedTile(const Shape& shape) {
  const Paint& paint = *shape.fill;
  if (!paint.pattern || !shape.smooth) return {};
  const Size tile = paint.pattern->tile;
  const Rect inside = paint.transform.inverse().boundsOf(shape.outline->bounds);
  if (!toRect(tile).inflated(1e-5 * std::min(tile.width, tile.height)).contains(inside)) return {};
  const NodePtr content =
      makeNode(Layer{transformed(paint.pattern->content, paint.transform), paint.color.a});
  const NodePtr clip =
      makeNode(Shape{.outline = shape.outline, .fill = Paint{kBlack}, .rule = shape.rule});
  return makeNode(Masked{content, clip, Masked::Kind::Clip});
}

}  // namespace offstage::renderer::svg
