#pragma once

#include "protocol/fields/table.hpp"
#include "protocol/model/document.hpp"

namespace offstage::protocol {

Node readNodeTree(const Json& value, ReadContext& context);

extern const Table<Node> kNodeFields;

inline constexpr KindOf<readNodeTree> kNode{{
    .name = "node",
    .description = "A drawable with children and an order. With no type it only groups.",
    .table = &kNodeFields,
}};

}  // namespace offstage::protocol
