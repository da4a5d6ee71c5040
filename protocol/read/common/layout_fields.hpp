#pragma once

#include "protocol/fields/table.hpp"
#include "protocol/model/document.hpp"

namespace offstage::protocol {

inline constexpr Choice<LayoutAlign> kLayoutAligns[] = {{"start", LayoutAlign::Start},
                                                        {"center", LayoutAlign::Center},
                                                        {"end", LayoutAlign::End},
                                                        {"stretch", LayoutAlign::Stretch},
                                                        {"baseline", LayoutAlign::Baseline}};

Insets readPadding(const Json& value);

inline constexpr KindOf<readPadding> kPadding{{
    .description = "A number, [vertical, horizontal] or [top, right, bottom, left].",
    .schema = R"({"default": 0, "anyOf": ["@length",
        {"type": "array", "items": "@length", "minItems": 2, "maxItems": 2, "examples": [[8, 16]]},
        {"type": "array", "items": "@length", "minItems": 4, "maxItems": 4,
         "examples": [[8, 16, 8, 16]]}]})",
    .traits = {.implied = {4, 0}},
}};

extern const Table<Layout> kLayoutFields;
// A node's size, and its place in its parent.
extern const Table<Node> kLayoutItemFields;

// Makes them if the node has none.
LayoutFields& layoutFieldsOf(Node& node);

}  // namespace offstage::protocol
