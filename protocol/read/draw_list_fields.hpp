#pragma once

#include "protocol/fields/kind.hpp"
#include "protocol/model/drawable.hpp"

namespace offstage::protocol {

DrawList readDrawList(const Json& value, ReadContext& context);

extern const Kind kDrawListEntry;

inline constexpr KindOf<readDrawList> kDrawList{{
    .name = "drawList",
    .description = "Drawables and stack operations, in the order they are painted.",
    .schema = R"({"type": ["array", "null"], "items": "@item", "examples": [[]]})",
    .item = &kDrawListEntry,
}};

}  // namespace offstage::protocol
