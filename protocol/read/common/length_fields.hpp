#pragma once

#include <optional>

#include "protocol/fields/basic_kinds.hpp"
#include "protocol/model/layout.hpp"

// The lengths of a layout, which may be written with a unit.
namespace offstage::protocol {

inline constexpr Range kTrackCounts{1, 1000};

// `forms` tells the user what is allowed.
double readPercentage(const Json& value, const Range& range, std::string_view forms);
// Pixels, a percentage or "auto".
LayoutLength readLayoutLength(const Json& value, const Range& range);
// Those, or a share such as "1fr".
LayoutLength readTrackLength(const Json& value);

inline constexpr Kind kPercentage{.name = "percentage",
                                  .schema = R"json({"type": "string", "examples": ["50%"],
                      "pattern": "^([-+.0-9eE]+|\\{\\{[^{}]+\\}\\})%$"})json"};

inline constexpr KindOf<readLayoutLength> kBasis{{
    .schema = R"({"anyOf": ["@length", "@item", {"const": "auto"}], "default": "auto"})",
    .item = &kPercentage,
    .traits = {.units = true},
    .range = kNotNegative,
}};

inline constexpr KindOf<readLayoutLength> kEdgeOffset{{
    .name = "edgeOffset",
    .schema = R"({"anyOf": ["@number", "@item", {"const": "auto"}], "default": "auto"})",
    .item = &kPercentage,
    .traits = {.units = true},
}};

}  // namespace offstage::protocol
