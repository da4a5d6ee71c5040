#pragma once

#include <vector>

#include "protocol/fields/kind.hpp"
#include "protocol/model/text.hpp"

namespace offstage::protocol {

std::vector<FeatureSetting> readFeatures(const Json& value);
std::vector<AxisSetting> readAxes(const Json& value);

inline constexpr KindOf<readFeatures> kFeatures{{
    .schema = R"({"type": ["array", "null"], "maxItems": 64, "examples": [["tnum", "-liga"]],
        "items": {"type": ["string", "null"],
                  "pattern": "^([+-]?[A-Za-z0-9]{4}|[A-Za-z0-9]{4}=[0-9]{1,2})$|[{][{]"}})",
}};

inline constexpr KindOf<readAxes> kAxes{{
    .schema = R"({"type": ["object", "null"], "maxProperties": 64,
        "examples": [{"opsz": "auto", "wdth": 80}],
        "patternProperties": {"^opsz$": {"anyOf": ["@number", {"const": "auto"}]},
                              "^(?!opsz)[A-Za-z0-9]{4}$": "@number", "^[$](schema|comment)$": {}},
        "additionalProperties": false})",
}};

}  // namespace offstage::protocol
