#include "protocol/read/common/box_fields.hpp"

#include "protocol/fields/basic_kinds.hpp"
#include "protocol/fields/rows.hpp"
#include "protocol/read/common/layout_fields.hpp"
#include "protocol/read/common/paint_fields.hpp"

namespace offstage::protocol {
namespace {

constexpr KindOf<readPadding> kBorderWidths{{
    .description = "A number, [vertical, horizontal] or [top, right, bottom, left].",
    .schema = R"({"default": 1, "anyOf": ["@length",
        {"type": "array", "items": "@length", "minItems": 2, "maxItems": 2, "examples": [[1, 2]]},
        {"type": "array", "items": "@length", "minItems": 4, "maxItems": 4,
         "examples": [[0, 0, 1, 0]]}]})",
    .traits = {.implied = {4, 1}},
}};

constexpr Row kBorderRows[] = {
    field<&Border::widths>("width", kBorderWidths),
    field<&Border::fill>("fill", kPaint, "Paints it.").byDefault(R"("black")"),
};

constexpr Row kShadowRows[] = {
    field<&Shadow::color>("color", kColor).byDefault(R"--("rgb(0 0 0 / 50%)")--"),
    field<&Shadow::blur>("blur", kBlur),
    field<&Shadow::offset, &Vec2::x>("x", kNumber, "Its offset along x."),
    field<&Shadow::offset, &Vec2::y>("y", kNumber, "Its offset along y."),
};

void noteBoxShadow(Shadow& shadow, ObjectReader& reader) {
  shadow.ofBox = shadow.inset || reader.find("spread") != nullptr;
}

constexpr Row kBoxShadowRows[] = {
    include(kShadowFields),
    field<&Shadow::spread>("spread", kNumber, "How far it grows on every side, before the blur."),
    field<&Shadow::inset>("inset", kBoolean, "Falls inside the box."),
    step<noteBoxShadow>(),
};

Shadows readShadowsBy(const Table<Shadow>& table, const Json& value, ReadContext& context) {
  const bool many = value.kind() == Json::Kind::Array;
  if (!many && value.kind() != Json::Kind::Object) {
    failType(value, "a shadow, {color, blur, x, y}, or an array of them");
  }
  Shadows shadows;
  for (const Json& item : many ? value.items() : std::span(&value, 1)) {
    if (!isAbsent(item)) readObjectInto(table, shadows.emplace_back(), item, context);
  }
  return shadows;
}

}  // namespace

constexpr Table<Border> kBorderFields{{.noun = "a border", .manual = "drawables.md#borders"},
                                      kBorderRows};

constexpr Table<Shadow> kShadowFields{{.noun = "a shadow", .manual = "drawables.md#shadows"},
                                      kShadowRows};

constexpr Table<Shadow> kBoxShadowFields{{.noun = "a shadow", .manual = "drawables.md#shadows"},
                                         kBoxShadowRows};

std::shared_ptr<const Border> readBorder(const Json& value, ReadContext& context) {
  return std::make_shared<const Border>(readObject<kBorderFields>(value, context));
}

Shadows readShadows(const Json& value, ReadContext& context) {
  return readShadowsBy(kShadowFields, value, context);
}

Shadows readImageShadows(const Json& value, ReadContext& context) {
  return readShadowsBy(kBoxShadowFields, value, context);
}

Shadows readRectShadows(const Json& value, ReadContext& context) {
  Shadows shadows = readShadowsBy(kBoxShadowFields, value, context);
  for (Shadow& shadow : shadows) shadow.ofBox |= value.kind() == Json::Kind::Array;
  return shadows;
}

}  // namespace offstage::protocol
