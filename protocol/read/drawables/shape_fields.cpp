#include "protocol/fields/basic_kinds.hpp"
#include "protocol/fields/rows.hpp"
#include "protocol/read/common/box_fields.hpp"
#include "protocol/read/common/geometry_fields.hpp"
#include "protocol/read/common/paint_fields.hpp"
#include "protocol/read/drawables/drawable_types.hpp"

namespace offstage::protocol {
namespace {

constexpr Row kRectRows[] = {
    field<&RectShape::radii>("radius", kRadii),
    field<&RectShape::border>("border", kBorder),
    include<&RectShape::style>(kFillAndStrokeFields),
    field<&RectShape::style, &Style::shadows>("shadow", kRectShadows),
};

constexpr Row kEllipseRows[] = {include<&EllipseShape::style>(kStyleFields)};

constexpr Choice<bool> kCurveIsSpline[] = {{"linear", false}, {"spline", true}};

constexpr Row kLineRows[] = {
    field<&LineShape::points>("points", kPoints, "x1, y1, x2, y2, ...")
        .required()
        .forExample("[0, 0, 10, 10]"),
    field<&LineShape::closed>("closed", kBoolean, "Joins the last point to the first."),
    field<&LineShape::spline>("curve", choice<kCurveIsSpline>(), "How it joins the points."),
    include<&LineShape::style>(kStyleFields),
};

constexpr Row kPathRows[] = {
    field<&PathShape::path>("d", kPathData).required(),
    field<&PathShape::fillRule>("fillRule", kFillRule),
    include<&PathShape::style>(kStyleFields),
};

constexpr Row kPointsRows[] = {
    field<&Points::points>("points", kPoints, "x1, y1, x2, y2, ...")
        .required()
        .forExample("[0, 0, 10, 10]"),
    field<&Points::size>("size", kLength, "The diameter."),
    field<&Points::fill>("fill", kPaint, "Paints the dots."),
};

constexpr Row kBackdropBlurRows[] = {
    field<&BackdropBlur::blur>("blur", kBlur),
    field<&BackdropBlur::radii>("radius", kRadii),
};

}  // namespace

constexpr Table<RectShape> kRectFields{{.name = "rect",
                                        .type = "rect",
                                        .description = "A rectangle.",
                                        .manual = "drawables.md#types rect"},
                                       kRectRows};

constexpr Table<EllipseShape> kEllipseFields{{.name = "ellipse",
                                              .type = "ellipse",
                                              .description = "An ellipse that fills its box.",
                                              .manual = "drawables.md#types ellipse"},
                                             kEllipseRows};

constexpr Table<LineShape> kLineFields{{.name = "line",
                                        .type = "line",
                                        .description = "A line through points.",
                                        .manual = "drawables.md#types line"},
                                       kLineRows};

constexpr Table<PathShape> kPathFields{{.name = "path",
                                        .type = "path",
                                        .description = "An SVG path.",
                                        .manual = "drawables.md#types path"},
                                       kPathRows};

constexpr Table<Points> kPointsFields{{.name = "points",
                                       .type = "points",
                                       .description = "Round dots.",
                                       .manual = "drawables.md#types points"},
                                      kPointsRows};

constexpr Table<BackdropBlur> kBackdropBlurFields{
    {.name = "backdropBlur",
     .type = "backdropBlur",
     .description = "Blurs what is already behind its box.",
     .manual = "drawables.md#types backdropBlur"},
    kBackdropBlurRows};

}  // namespace offstage::protocol
