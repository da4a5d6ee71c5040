#pragma once

#include <concepts>

#include "renderer/layout/boxes.hpp"
#include "renderer/layout/sizer.hpp"
#include "renderer/record/paint_context.hpp"
#include "renderer/resources/resources.hpp"

namespace offstage::renderer {

// What a draw list's `snap` rounds to whole pixels.
enum class Snap { Origin, Corners };

// The corners of the drawable's own box, when that clips its children.
enum class BoxCorners {
  Square,
  Rounded,  // By its `radii` field.
};

// How a drawable gets onto the picture.
enum class Drawn {
  Flat,          // By paint().
  OverBackdrop,  // By paint(), which reads what lies under it, so never into a texture of its own.
  AsList,        // The list player plays its operations.
  AsModel,       // In 3D, by paintModel(). Its node leaves its parent's plane.
};

// What layout, the node visitor and the list player must know about a kind of drawable. There are
// no defaults, so each kind has to answer each question.
struct Traits {
  constexpr Traits(Sizing howSized, Snap howSnapped, BoxCorners ownCorners, Drawn howDrawn)
      : sizing(howSized), snap(howSnapped), corners(ownCorners), drawn(howDrawn) {}

  Sizing sizing;
  Snap snap;
  BoxCorners corners;
  Drawn drawn;
};

// What a painter measures its drawable with.
struct MeasureInput {
  // The box of a drawable with no content to measure.
  Size givenSize() const { return {box.width.resolve(0), box.height.resolve(0)}; }
  // A side that is not given reaches from the origin to the far edge of `content`.
  Size sizeReaching(const Rect& content) const {
    return {box.width.resolve(content.right), box.height.resolve(content.bottom)};
  }

  const protocol::Drawable& drawable;
  const LayoutBox& box;  // Its own width and height, if no layout places it.
  Resources& resources;
};

// Contains all that a drawable paints. One whose ink is empty or out of sight is not painted.
struct Ink {
  Rect bounds;             // In local space.
  double pixelMargin = 0;  // How much further it may reach, in frame pixels.
};

// Measures and paints one kind of protocol::Content. Each kind specialises this in a header of its
// own, which painters.hpp includes. The constructor measures, and loads what the drawable needs.
// Members are defined in the class, so that a missing one fails to compile rather than to link.
template <typename Fields>
class Painter {
  static_assert(
      sizeof(Fields) == 0,
      "this kind of drawable has no Painter: write renderer/drawables/types/NAME.hpp, and "
      "include it in painters.hpp");
};

// What every Painter has. A view's transform is the drawable's local space.
//
// Some traits ask for more, and this folder does not compile without it:
//   Sizing::KeepsAspect  static distorts(fields)
//   Sizing::Wraps        static longestWord(fields, resources), heightFloors() and baseline()
//   Drawn::AsList        list()
//   Drawn::AsModel       model() and paintModel(context, placement, view)
template <typename P, typename Fields>
concept PainterOf = std::constructible_from<P, const Fields&, const MeasureInput&> &&
                    requires(const P& painter, PaintContext& context, WarningLog& warnings,
                             Place place, const View& view) {
                      { P::kTraits } -> std::convertible_to<Traits>;
                      { painter.size() } -> std::same_as<Size>;
                      { painter.ink(view) } -> std::same_as<Ink>;
                      painter.warn(warnings, place, view);
                      painter.paint(context, view);
                    };

// The base of a painter whose drawable has a box, but paints nothing in it.
class EmptyBox {
 public:
  explicit EmptyBox(const MeasureInput& input) : size_(input.givenSize()) {}

  Size size() const { return size_; }
  Ink ink(const View& /*view*/) const { return {}; }
  void warn(WarningLog& /*warnings*/, Place /*place*/, const View& /*view*/) const {}
  void paint(PaintContext& /*context*/, const View& /*view*/) const {}

 private:
  Size size_;
};

}  // namespace offstage::renderer
