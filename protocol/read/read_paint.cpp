#include <algorithm>

#include "protocol/read/reading.hpp"

namespace offstage::protocol {
namespace {

constexpr Choice<Cap> kCaps[] = {
    {"butt", Cap::Butt}, {"round", Cap::Round}, {"square", Cap::Square}};
constexpr Choice<Join> kJoins[] = {
    {"miter", Join::Miter}, {"round", Join::Round}, {"bevel", Join::Bevel}};

constexpr Choice<Blend> kBlends[] = {
    {"normal", Blend::Normal},         {"add", Blend::Add},
    {"screen", Blend::Screen},         {"multiply", Blend::Multiply},
    {"overlay", Blend::Overlay},       {"darken", Blend::Darken},
    {"lighten", Blend::Lighten},       {"color-dodge", Blend::ColorDodge},
    {"color-burn", Blend::ColorBurn},  {"hard-light", Blend::HardLight},
    {"soft-light", Blend::SoftLight},  {"difference", Blend::Difference},
    {"exclusion", Blend::Exclusion},   {"hue", Blend::Hue},
    {"saturation", Blend::Saturation}, {"color", Blend::Color},
    {"luminosity", Blend::Luminosity},
};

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

Gradient readGradient(Fields& fields, Gradient::Kind kind) {
  Gradient gradient{.kind = kind};
  if (kind == Gradient::Kind::Linear) {
    fields.read("from", gradient.from, readVec2);
    fields.read("to", gradient.to, readVec2);
  } else {
    fields.read("center", gradient.center, readVec2);
  }
  if (kind == Gradient::Kind::Radial) fields.read("radius", gradient.radius, readLength);
  if (kind == Gradient::Kind::Conic) fields.read("angle", gradient.angle, readNumber);
  fields.require("stops", gradient.stops, readStops);
  return gradient;
}

CornerColors readCornerColors(const Json& value) {
  const std::span<const Json> colors =
      readTuple(value, 4, "four colours, clockwise from the top left");
  return {{readColor(colors[0]), readColor(colors[1]), readColor(colors[2]), readColor(colors[3])}};
}

constexpr Choice<std::optional<Gradient::Kind>> kPaintTypes[] = {
    {"linear", Gradient::Kind::Linear},
    {"radial", Gradient::Kind::Radial},
    {"conic", Gradient::Kind::Conic},
    {"corners", std::nullopt},
};

std::vector<double> readDash(const Json& value) {
  const std::span<const Json> lengths = readArray(value, "an array of dash and gap lengths");
  std::vector<double> dash;
  // As in SVG, an odd list is repeated to make it even, and one with no length is solid.
  const size_t count = lengths.size() * (1 + lengths.size() % 2);
  for (size_t i = 0; i < count; ++i) dash.push_back(readLength(lengths[i % lengths.size()]));
  if (std::all_of(dash.begin(), dash.end(), [](double length) { return length == 0; })) return {};
  return dash;
}

}  // namespace

Paint readPaint(const Json& value) {
  if (value.kind() == Json::Kind::String) return readColor(value);
  if (value.kind() != Json::Kind::Object)
    failType(value, "a CSS colour string or a gradient object");
  Fields fields(value, "a gradient");
  Paint paint;
  if (const std::optional<Gradient::Kind> kind = readChoice(fields.type(), kPaintTypes)) {
    paint = readGradient(fields, *kind);
  } else {
    fields.require("colors", paint, readCornerColors);
  }
  fields.finish();
  return paint;
}

Shadow readShadow(const Json& value) {
  Fields fields(value, "a shadow");
  Shadow shadow;
  fields.read("color", shadow.color, readColor);
  fields.read("blur", shadow.blur, readLength);
  fields.read("x", shadow.offset.x, readNumber);
  fields.read("y", shadow.offset.y, readNumber);
  fields.finish();
  return shadow;
}

Blend readBlend(const Json& value) { return readChoice(value, kBlends); }

void readStyle(Fields& fields, Style& style) {
  fields.read("fill", style.fill, readPaint);
  fields.read("stroke", style.stroke, readPaint);
  fields.read("strokeWidth", style.pen.width, readLength);
  fields.choose("cap", style.pen.cap, kCaps);
  fields.choose("join", style.pen.join, kJoins);
  fields.read("miterLimit", style.pen.miterLimit, readNumberIn, Range{.min = 1});
  fields.read("dash", style.pen.dash, readDash);
  fields.read("shadow", style.shadow, readShadow);
}

}  // namespace offstage::protocol
