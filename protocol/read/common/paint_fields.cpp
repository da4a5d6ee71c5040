#include "protocol/read/common/paint_fields.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "protocol/base/blame.hpp"
#include "protocol/fields/basic_kinds.hpp"
#include "protocol/fields/rows.hpp"
#include "protocol/gradients/gradient_text.hpp"
#include "protocol/read/common/box_fields.hpp"

namespace offstage::protocol {
namespace {

std::vector<GradientStop> readStops(const Json& value) {
  constexpr std::string_view kForm = "one or more stops, [[offset, colour], ...]";
  if (readArray(value, kForm).empty()) failValue(value, kForm);
  std::vector<GradientStop> stops;
  stops.reserve(value.items().size());
  double reached = 0;
  for (const Json& stop : value.items()) {
    const std::span<const Json> pair = readTuple(stop, 2, "a stop, [offset, colour]");
    // As in CSS, a stop that is out of order moves up to the one before it.
    reached = std::max(reached, readFraction(pair[0]));
    stops.push_back({reached, readColor(pair[1])});
  }
  return stops;
}

constexpr KindOf<readStops> kStops{{
    .name = "stops",
    .description = "Colours at offsets from 0 to 1.",
    .schema = R"({"type": "array", "minItems": 1, "examples": [[[0, "white"], [1, "black"]]],
        "items": {"type": "array", "prefixItems": ["@fraction", "@color"],
                  "minItems": 2, "maxItems": 2}})",
    .traits = {.colors = true},
}};

constexpr Row kStopsRow = field<&Gradient::stops>("stops", kStops).required();
constexpr Row kCenterRow = field<&Gradient::center>("center", kVector, "Its centre.");
constexpr Row kRepeatRow = field<&Gradient::repeat>(
    "repeat", kBoolean, "Repeats what lies from the first stop to the last.");

void readLinearAngle(Gradient& gradient, const Json& value, ObjectReader& reader) {
  reader.exclude("angle", {"from", "to"});
  gradient.angle = readNumber(value);
  gradient.byAngle = true;
}

constexpr Row kLinearRows[] = {
    field<&Gradient::from>("from", kVector, "Where the offset is 0."),
    field<&Gradient::to>("to", kVector, "Where the offset is 1."),
    fieldReadBy<readLinearAngle>("angle", kNumber,
                                 "Its way across the box, as in CSS: 0 is up, and 90 right."),
    kStopsRow,
    kRepeatRow,
};
constexpr Table<Gradient> kLinearFields{
    {.type = "linear",
     .description = "From the top of the box to its bottom, unless given.",
     .manual = "drawables.md#paints linear"},
    kLinearRows};

constexpr Row kRadialRows[] = {
    kCenterRow,
    field<&Gradient::radius>("radius", kLength, "Where the offset is 1."),
    kStopsRow,
    kRepeatRow,
};
constexpr Table<Gradient> kRadialFields{
    {.type = "radial",
     .description = "From the centre of the box to its farthest corner, unless given.",
     .manual = "drawables.md#paints radial"},
    kRadialRows};

constexpr Row kConicRows[] = {
    kCenterRow,
    field<&Gradient::angle>("angle", kNumber, "Where it starts, from straight up."),
    kStopsRow,
    kRepeatRow,
};
constexpr Table<Gradient> kConicFields{{.type = "conic",
                                        .description = "Clockwise round a centre.",
                                        .manual = "drawables.md#paints conic"},
                                       kConicRows};

std::array<Color, 4> readCornerColors(const Json& value) {
  const std::span<const Json> colors =
      readTuple(value, 4, "four colours, clockwise from the top left");
  return {readColor(colors[0]), readColor(colors[1]), readColor(colors[2]), readColor(colors[3])};
}

constexpr KindOf<readCornerColors> kFourColors{{
    .schema = R"({"type": ["array", "null"], "items": "@color", "minItems": 4, "maxItems": 4,
        "examples": [["red", "gold", "teal", "navy"]]})",
    .traits = {.colors = true},
}};

constexpr Row kCornersRows[] = {
    field<&CornerColors::colors>("colors", kFourColors, "Clockwise from the top left.").required(),
};
constexpr Table<CornerColors> kCornersFields{
    {.type = "corners",
     .description = "A colour at each corner, clockwise from the top left.",
     .manual = "drawables.md#paints corners"},
    kCornersRows};

template <Gradient::Kind kKind>
Gradient& asGradient(Paint& paint) {
  return paint.emplace<Gradient>(Gradient{.kind = kKind});
}

constexpr Variant kGradientTypes[] = {
    variant<&asGradient<Gradient::Kind::Linear>>(kLinearFields),
    variant<&asGradient<Gradient::Kind::Radial>>(kRadialFields),
    variant<&asGradient<Gradient::Kind::Conic>>(kConicFields),
    variant<&holding<Paint, CornerColors>>(kCornersFields),
};
constexpr Row kGradientRows[] = {byType<Paint>(kGradientTypes)};
constexpr Table<Paint> kGradientFields{{.noun = "a gradient"}, kGradientRows};

constexpr Choice<Cap> kCaps[] = {
    {"butt", Cap::Butt}, {"round", Cap::Round}, {"square", Cap::Square}};
constexpr Choice<Join> kJoins[] = {
    {"miter", Join::Miter}, {"round", Join::Round}, {"bevel", Join::Bevel}};

std::vector<double> readDash(const Json& value) {
  const std::span<const Json> lengths = readArray(value, "an array of dash and gap lengths");
  std::vector<double> dash;
  // As in SVG, an odd list is repeated to make it even, and one with no length is solid.
  const size_t count = lengths.size() * (1 + lengths.size() % 2);
  dash.reserve(count);
  for (size_t i = 0; i < count; ++i) dash.push_back(readLength(lengths[i % lengths.size()]));
  if (std::all_of(dash.begin(), dash.end(), [](double length) { return length == 0; })) return {};
  return dash;
}

constexpr KindOf<readDash> kDash{{.schema = R"({"type": ["array", "null"], "items": "@length"})"}};

constexpr Row kFillAndStrokeRows[] = {
    field<&Style::fill>("fill", kPaint, "Paints the inside."),
    field<&Style::stroke>("stroke", kPaint, "Paints the edge."),
    field<&Style::pen, &Pen::width>("strokeWidth", kLength, "Centred on the edge."),
    field<&Style::pen, &Pen::cap>("cap", choice<kCaps>(), "How a stroke ends."),
    field<&Style::pen, &Pen::join>("join", choice<kJoins>(), "Round by default on text."),
    field<&Style::pen, &Pen::miterLimit>("miterLimit", number({.min = 1}),
                                         "A longer mitre, in stroke widths, is bevelled."),
    field<&Style::pen, &Pen::dash>("dash", kDash, "Lengths of dashes and gaps, in turn."),
};

constexpr Row kStyleRows[] = {
    include(kFillAndStrokeFields),
    field<&Style::shadows>("shadow", kShadows),
};

}  // namespace

constexpr Kind kGradient{.name = "gradient",
                         .description = "A gradient, in the drawable's local space.",
                         .table = &kGradientFields};

constexpr Table<Style> kFillAndStrokeFields{
    {.name = "fillAndStroke", .manual = "drawables.md#paint-fields"}, kFillAndStrokeRows};

constexpr Table<Style> kStyleFields{{.name = "paintFields", .manual = "drawables.md#paint-fields"},
                                    kStyleRows};

Paint readPaint(const Json& value, ReadContext& context) {
  if (value.kind() == Json::Kind::String) {
    if (value.mixedColor() != nullptr || !looksLikeGradient(value.string()))
      return readColor(value);
    CssGradient gradient = blame(Place(value), [&] { return parseGradient(value.string()); });
    context.addValues(value, gradient.stops.size());
    return std::make_shared<const CssGradient>(std::move(gradient));
  }
  if (value.kind() != Json::Kind::Object) {
    failType(value, "a CSS colour string or a gradient object");
  }
  return readObject<kGradientFields>(value, context);
}

}  // namespace offstage::protocol
