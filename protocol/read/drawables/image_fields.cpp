#include "protocol/fields/basic_kinds.hpp"
#include "protocol/fields/rows.hpp"
#include "protocol/model/effects.hpp"
#include "protocol/read/common/box_fields.hpp"
#include "protocol/read/common/geometry_fields.hpp"
#include "protocol/read/common/paint_fields.hpp"
#include "protocol/read/common/shared_choices.hpp"
#include "protocol/read/drawables/drawable_types.hpp"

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

constexpr Row kProgressRows[] = {
    field<&Progress::value>("value", kZeroToOne, "The part that is shown."),
    field<&Progress::kind>("type", choice<kProgressKinds>(), "A bar, or a sweep."),
    field<&Progress::from>("from", choice<kProgressSides>(), "left for a bar, top for radial."),
    field<&Progress::reverse>("reverse", kBoolean, "Goes the other way."),
};
constexpr Table<Progress> kProgressFields{
    {.noun = "a progress", .manual = "drawables.md#image progress"}, kProgressRows};

constexpr KindOf<readRect> kCrop{{
    .schema = R"({"type": ["array", "null"], "minItems": 4, "maxItems": 4,
        "prefixItems": ["@length", "@length", "@positive", "@positive"]})",
    .range = kNotNegative,
}};

void readFocus(Image& image, const Json& value, ObjectReader& /*reader*/) {
  constexpr std::string_view kAllowed = R"([x, y], or "auto")";
  if (value.kind() == Json::Kind::Array) {
    image.focus = readVec2In(value, kFraction);
    return;
  }
  if (value.kind() != Json::Kind::String) failType(value, kAllowed);
  if (value.string() != "auto") failValue(value, kAllowed);
  image.findsFocus = true;
}

constexpr Kind kFocus{
    .schema = R"({"examples": [[0.5, 0.5]], "anyOf": [{"const": "auto"},
        {"type": ["array", "null"], "items": "@fraction", "minItems": 2, "maxItems": 2},
        {"$ref": "@placeholder", "type": "string"}]})",
    .traits = {.implied = {2, 0.5}},
};

constexpr Row kImagePaintsRows[] = {
    field<&madeIfNull<ImagePaints>, &ImagePaints::fill>("fill", kPaint,
                                                        "Paints the image's alpha, as an icon."),
    field<&madeIfNull<ImagePaints>, &ImagePaints::stroke>(
        "stroke", kPaint, "Paints an outline round its opaque pixels."),
    field<&madeIfNull<ImagePaints>, &ImagePaints::strokeWidth>(
        "strokeWidth", kLength, "How far outwards the outline reaches.")
        .byDefault("1"),
};
constexpr Table<std::shared_ptr<ImagePaints>> kImagePaintsFields{{.manual = "drawables.md#image"},
                                                                 kImagePaintsRows};

constexpr Row kImageRows[] = {
    field<&Image::src>("src", kSource).required(),
    field<&Image::fallback>("fallback", kSource, "Drawn if `src` cannot be had or read."),
    field<&Image::frame>("frame", kName, "A frame of the atlas that `src` names.")
        .withTraits({.onlyText = true}),
    field<&Image::page>("page", kSource, "The image that holds `frame`, in place of the atlas's."),
    field<&Image::crop>("crop", kCrop, "x, y, width and height, in the source's pixels."),
    field<&Image::fit>("fit", choice<kFits>(), "As CSS object-fit."),
    fieldReadBy<readFocus>(
        "focus", kFocus,
        R"(Where the image lies when it does not match its box. "auto" keeps the salient part.)"),
    field<&Image::enlarge>("enlarge", kBoolean, "false shrinks a box that would scale it up."),
    field<&Image::radii>("radius", kRadii),
    field<&Image::sampling>("sampling", choice<kSamplings>(), "nearest keeps pixel art sharp."),
    field<&Image::slice>("slice", kSlice,
                         "Nine-slice insets: one, or top, right, bottom and left."),
    field<&Image::repeat>("repeat", kBoolean, "Tiles instead of stretching."),
    field<&Image::progress>("progress", object<kProgressFields>(), "Shows part of the image."),
    include<&Image::paints>(kImagePaintsFields),
    field<&Image::play>("play", kBoolean, "An animated file follows the time, and loops."),
    field<&Image::flipX>("flipX", kBoolean, "Swaps left and right."),
    field<&Image::flipY>("flipY", kBoolean, "Swaps top and bottom."),
    field<&Image::shadows>("shadow", kImageShadows),
    field<&Image::border>("border", kBorder),
};

}  // namespace

constexpr Table<Image> kImageFields{
    {.name = "image",
     .type = "image",
     .description = "An image. One of width and height alone keeps its aspect.",
     .manual = "drawables.md#image"},
    kImageRows};

}  // namespace offstage::protocol
