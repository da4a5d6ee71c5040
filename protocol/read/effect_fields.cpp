#include "protocol/read/effect_fields.hpp"

#include "protocol/base/blame.hpp"
#include "protocol/fields/basic_kinds.hpp"
#include "protocol/fields/rows.hpp"
#include "protocol/filters/filter_text.hpp"
#include "protocol/model/effects.hpp"
#include "protocol/read/common/box_fields.hpp"
#include "protocol/read/common/paint_fields.hpp"
#include "protocol/read/node_fields.hpp"
#include "protocol/read/shader_fields.hpp"

namespace offstage::protocol {
namespace {

FilterList readFilter(const Json& value) {
  if (value.kind() != Json::Kind::String) {
    failType(value, R"--(a CSS filter list, such as "grayscale(1) blur(8px)")--");
  }
  return blame(Place(value), [&] { return parseFilter(value.string()); });
}

constexpr KindOf<readFilter> kFilter{{
    .name = "filter",
    .description = "A CSS filter list, which may hold duotone(DARK, LIGHT). It covers the subtree.",
    .schema = R"--({"type": ["string", "null"], "examples": ["grayscale(1) blur(8px)"]})--",
    .traits = {.colors = true},
}};

constexpr Choice<NodeMask::Mode> kMaskModes[] = {{"alpha", NodeMask::Mode::Alpha},
                                                 {"luminance", NodeMask::Mode::Luminance}};

constexpr Row kNodeMaskRows[] = {
    field<&NodeMask::node>("node", kNode, "Its drawing is the mask.").required().forExample("{}"),
    field<&NodeMask::mode>("mode", choice<kMaskModes>(), "What of that drawing lets pixels show."),
};
constexpr Table<NodeMask> kNodeMaskFields{
    {.noun = "a mask that is not a paint", .manual = "effects.md#masks"}, kNodeMaskRows};

// The paint's reader would suggest "transparent" for "none", which hides everything.
void refuseWhatIsNoMask(const Json& value) {
  constexpr std::string_view kForms =
      R"--(a paint, or {"node": ...} with an image or a shape (for none, leave it out))--";
  if (value.kind() == Json::Kind::String) {
    if (value.string() == "none" || value.string().starts_with("url(")) failValue(value, kForms);
    return;
  }
  if (value.kind() != Json::Kind::Object) failType(value, kForms);
  const Json* type = value.find("type");
  if (type == nullptr || type->kind() != Json::Kind::String) return;
  for (const std::string_view drawn : {"rect", "ellipse", "path", "image", "text", "group"}) {
    if (type->string() == drawn)
      failValue(*type, R"--(a gradient's type (a node goes in {"node": ...}))--");
  }
}

Mask readMask(const Json& value, ReadContext& context) {
  refuseWhatIsNoMask(value);
  if (value.kind() == Json::Kind::String || value.find("type")) return readPaint(value, context);
  return readObject<kNodeMaskFields>(value, context);
}

constexpr KindOf<readMask> kMask{{
    .name = "mask",
    .description = "Multiplies the subtree by the alpha of a paint, or by what a node draws.",
    .schema = R"({"anyOf": ["@item", "@object"]})",
    .table = &kNodeMaskFields,
    .item = &kPaint,
    .traits = {.colors = true},
}};

constexpr Row kFilterAndMaskRows[] = {
    field<&madeIfNull<FilterAndMask>, &FilterAndMask::shader>("shader", kShader),
    field<&madeIfNull<FilterAndMask>, &FilterAndMask::filter>("filter", kFilter),
    field<&madeIfNull<FilterAndMask>, &FilterAndMask::mask>("mask", kMask),
};

constexpr Choice<Edges> kEdges[] = {{"fade", Edges::Fade}, {"clamp", Edges::Clamp}};

constexpr Row kLayerEffectsRows[] = {
    field<&LayerEffects::blur>("blur", kBlur),
    field<&LayerEffects::edges>("edges", choice<kEdges>(),
                                "clamp extends the content's edge for a blur, and keeps its box."),
    field<&LayerEffects::shadow>("shadow", kShadow),
};

}  // namespace

constexpr Table<std::shared_ptr<FilterAndMask>> kFilterAndMaskFields{
    {.name = "filterAndMask", .manual = "drawables.md#common-fields"}, kFilterAndMaskRows};

constexpr Table<LayerEffects> kLayerEffectsFields{
    {.name = "layerEffects",
     .noun = "a layer",
     .manual = "draw-lists.md#stack-operations pushLayer"},
    kLayerEffectsRows};

}  // namespace offstage::protocol
