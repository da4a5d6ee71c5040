#pragma once

#include "protocol/fields/table.hpp"
#include "protocol/model/space.hpp"

namespace offstage::protocol {

Environment readEnvironment(const Json& value, ReadContext& context);

extern const Table<Environment> kEnvironmentFields;

inline constexpr KindOf<readEnvironment> kEnvironment{{
    .name = "environment",
    .description = "Light from all round. It turns on glTF's metallic-roughness shading.",
    .schema = R"({"anyOf": [{"const": "studio"}, "@object"]})",
    .table = &kEnvironmentFields,
}};

}  // namespace offstage::protocol
