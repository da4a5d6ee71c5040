#pragma once

#include "protocol/fields/basic_kinds.hpp"
#include "protocol/fields/table.hpp"
#include "protocol/model/mesh_pose.hpp"

namespace offstage::protocol {

extern const Table<MeshAnimation> kMeshAnimationFields;

ClipName readClipName(const Json& value);
MeshAnimation readMeshAnimation(const Json& value, ReadContext& context);
std::vector<std::string_view> readNodeNames(const Json& value);

inline constexpr KindOf<readClipName> kClipName{{
    .name = "clipName",
    .description = "One of the model's animations, by its name or its number from 0.",
    .schema = R"({"examples": ["Walk"], "anyOf": ["@name", "@count"]})",
    .traits = {.jumps = true},
}};

inline constexpr KindOf<readMeshAnimation> kMeshAnimation{{
    .name = "meshAnimation",
    .description = "Plays one of the model's animations, at the document's time.",
    .schema = R"({"anyOf": ["@item", "@object"]})",
    .table = &kMeshAnimationFields,
    .item = &kClipName,
    .traits = {.jumps = true},
}};

inline constexpr KindOf<readNodeNames> kNodeNames{{.schema = kArrayOfItems, .item = &kName}};

}  // namespace offstage::protocol
