#include "protocol/reading.hpp"

namespace offstage {
namespace {

constexpr Choice<Fit> kFits[] = {
    {"fill", Fit::Fill}, {"contain", Fit::Contain}, {"cover", Fit::Cover}, {"none", Fit::None}};
constexpr Choice<Sampling> kSamplings[] = {{"smooth", Sampling::Smooth},
                                           {"nearest", Sampling::Nearest}};

Rect readCrop(const Json& value) {
  const std::span<const Json> items = readTuple(value, 4, "[x, y, width, height]");
  const Vec2 corner{readLength(items[0]), readLength(items[1])};
  const Size size{readPositive(items[2]), readPositive(items[3])};
  return Rect::fromSize(corner.x, corner.y, size.width, size.height);
}

}  // namespace

void readImage(Fields& fields, Content& content, ReadBudget& /*budget*/) {
  Image& image = content.emplace<Image>();
  fields.require("src", image.src, readName);
  fields.read("crop", image.crop, readCrop);
  fields.choose("fit", image.fit, kFits);
  fields.read("focus", image.focus, readVec2In, kFraction);
  fields.read("radius", image.radii, readRadii);
  fields.choose("sampling", image.sampling, kSamplings);
  fields.read("flipX", image.flipX, readBoolean);
  fields.read("flipY", image.flipY, readBoolean);
  fields.read("shadow", image.shadow, readShadow);
}

}  // namespace offstage
