#pragma once

#include "protocol/fields/table.hpp"
#include "protocol/model/drawable.hpp"

namespace offstage::protocol {

Radii readRadii(const Json& value);
Insets readSlice(const Json& value);
Rect readRect(const Json& value, const Range& corner);  // [x, y, width, height], not empty.
Path readPath(const Json& value, ReadContext& context);

inline constexpr KindOf<readRadii> kRadii{{
    .name = "radii",
    .description = "Corner radius: one, or four clockwise from the top left.",
    .schema = R"({"anyOf": ["@length", {"type": ["array", "null"], "items": "@length",
        "minItems": 4, "maxItems": 4, "examples": [[8, 8, 0, 0]]}]})",
    .traits = {.implied = {4, 0}},
}};

inline constexpr KindOf<readSlice> kSlice{{
    .schema = R"({"anyOf": ["@length", {"type": "array", "items": "@length",
        "minItems": 4, "maxItems": 4, "examples": [[8, 8, 8, 8]]}]})",
    .traits = {.implied = {4, 0}},
}};

inline constexpr KindOf<readPath> kPathData{{
    .name = "pathData",
    .description = "SVG path data.",
    .schema = R"({"type": ["string", "null"], "examples": ["M0 0h10v10z"]})",
}};

inline constexpr Choice<FillRule> kFillRules[] = {{"nonzero", FillRule::NonZero},
                                                  {"evenodd", FillRule::EvenOdd}};
inline constexpr auto kFillRule = choice<kFillRules>({
    .name = "fillRule",
    .description = "Which parts of a path that crosses itself are inside.",
    .schema = R"({"default": "nonzero"})",
});

extern const Table<Placement> kPlacementFields;
extern const Table<ClipShape> kClipShapeFields;

}  // namespace offstage::protocol
