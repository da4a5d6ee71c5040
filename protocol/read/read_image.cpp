#include "protocol/read/reading.hpp"

namespace offstage::protocol {
namespace {

constexpr Choice<Fit> kFits[] = {
    {"fill", Fit::Fill}, {"contain", Fit::Contain}, {"cover", Fit::Cover}, {"none", Fit::None}};
constexpr Choice<Progress::Kind> kProgressKinds[] = {{"bar", Progress::Kind::Bar},
                                                     {"radial", Progress::Kind::Radial}};
constexpr Choice<Progress::Side> kProgressSides[] = {{"left", Progress::Side::Left},
                                                     {"top", Progress::Side::Top},
                                                     {"right", Progress::Side::Right},
                                                     {"bottom", Progress::Side::Bottom}};

Progress readProgress(const Json& value) {
  Fields fields(value, "a progress");
  Progress progress;
  fields.read("value", progress.value, readFraction);
  fields.choose("type", progress.kind, kProgressKinds);
  fields.choose("from", progress.from, kProgressSides);
  fields.read("reverse", progress.reverse, readBoolean);
  fields.finish();
  return progress;
}

}  // namespace

Insets readSlice(const Json& value) {
  if (value.kind() == Json::Kind::Number) {
    const double inset = readLength(value);
    return {inset, inset, inset, inset};
  }
  const std::span<const Json> sides = readTuple(value, 4, "a number or [top, right, bottom, left]");
  return {readLength(sides[0]), readLength(sides[1]), readLength(sides[2]), readLength(sides[3])};
}

void readImage(Fields& fields, Content& content, ReadBudget& /*budget*/) {
  Image& image = content.emplace<Image>();
  fields.require("src", image.src, readName);
  fields.read("frame", image.frame, readName);
  fields.read("crop", image.crop, readRect, kNotNegative);
  fields.choose("fit", image.fit, kFits);
  fields.read("focus", image.focus, readVec2In, kFraction);
  fields.read("radius", image.radii, readRadii);
  fields.choose("sampling", image.sampling, kSamplings);
  fields.read("slice", image.slice, readSlice);
  fields.read("repeat", image.repeat, readBoolean);
  fields.read("progress", image.progress, readProgress);
  fields.read("flipX", image.flipX, readBoolean);
  fields.read("flipY", image.flipY, readBoolean);
  fields.read("shadow", image.shadow, readShadow);
}

}  // namespace offstage::protocol
