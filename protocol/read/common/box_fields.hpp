#pragma once

#include <memory>

#include "protocol/fields/object_reader.hpp"
#include "protocol/model/drawable.hpp"

// Borders and shadows.
namespace offstage::protocol {

extern const Table<Border> kBorderFields;
extern const Table<Shadow> kShadowFields;
extern const Table<Shadow> kBoxShadowFields;

std::shared_ptr<const Border> readBorder(const Json& value, ReadContext& context);
Shadows readShadows(const Json& value, ReadContext& context);
Shadows readImageShadows(const Json& value, ReadContext& context);
Shadows readRectShadows(const Json& value, ReadContext& context);

inline constexpr KindOf<readBorder> kBorder{{
    .name = "border",
    .description = "Inside the box, and following its radius. It takes room in a layout.",
    .table = &kBorderFields,
    .traits = {.ownNames = true},
}};

inline constexpr auto kShadow = object<kShadowFields>(
    {.name = "shadow", .description = "Shaped like what casts it, and under it."});

inline constexpr Kind kBoxShadow{
    .name = "boxShadow",
    .description = "With `spread` or `inset`, or in a rect's array, it is a CSS box-shadow.",
    .table = &kBoxShadowFields};

constexpr Kind oneOrMoreShadows(const Kind& shadow) {
  return {.description = "A shadow, or an array of them with the first on top.",
          .schema = R"({"anyOf": ["@item", {"type": "array", "items": "@item"}]})",
          .item = &shadow};
}

inline constexpr KindOf<readShadows> kShadows{oneOrMoreShadows(kShadow)};
inline constexpr KindOf<readImageShadows> kImageShadows{oneOrMoreShadows(kBoxShadow)};
inline constexpr KindOf<readRectShadows> kRectShadows{oneOrMoreShadows(kBoxShadow)};

}  // namespace offstage::protocol
