#include "protocol/fields/basic_kinds.hpp"
#include "protocol/fields/rows.hpp"
#include "protocol/read/common/geometry_fields.hpp"
#include "protocol/read/common/paint_fields.hpp"
#include "protocol/read/drawables/drawable_types.hpp"
#include "protocol/read/effect_fields.hpp"

namespace offstage::protocol {
namespace {

void placeDrawable(Drawable& drawable, ObjectReader& reader) {
  drawable.place = Place(reader.json());
}

constexpr Row kPixelSizeRows[] = {
    field<&Drawable::width, &Extent::size>("width", kLength, "Of its box."),
    field<&Drawable::height, &Extent::size>("height", kLength, "Of its box."),
    field<&Drawable::width, &Extent::min>("minWidth", kLength, "It wins over maxWidth."),
    field<&Drawable::width, &Extent::max>("maxWidth", kLength, "Bounds its box."),
    field<&Drawable::height, &Extent::min>("minHeight", kLength, "It wins over maxHeight."),
    field<&Drawable::height, &Extent::max>("maxHeight", kLength, "Bounds its box."),
};

constexpr Row kDrawableRows[] = {
    step<placeDrawable>(),
    field<&Drawable::anchor>("anchor", kVector, "The fraction of its size that lies at (x, y).")
        .byDefault("[0, 0]")
        .withTraits({.implied = {2, 0}}),
    include<&Drawable::placement>(kPlacementFields),
    field<&Drawable::id>("id", kFreeText, "Names it in traces."),
    field<&Drawable::opacity>("opacity", kZeroToOne, "Multiplies its alpha."),
    field<&Drawable::tint>("tint", kColor, "Multiplies its colours."),
    field<&Drawable::blend>("blend", kBlend),
    include<&Drawable::filterAndMask>(kFilterAndMaskFields),
    field<&Drawable::visible>("visible", kBoolean, "false hides it and its subtree."),
};

}  // namespace

constexpr Table<Drawable> kPixelSizeFields{{.manual = "drawables.md#common-fields"},
                                           kPixelSizeRows};

constexpr Table<Drawable> kDrawableFields{
    {.name = "drawable", .manual = "drawables.md#common-fields"}, kDrawableRows};

}  // namespace offstage::protocol
