#pragma once

#include "protocol/fields/table.hpp"
#include "protocol/model/document.hpp"

namespace offstage::protocol {

inline constexpr Choice<LayoutAlign> kLayoutAligns[] = {{"start", LayoutAlign::Start},
                                                        {"center", LayoutAlign::Center},
                                                        {"end", LayoutAlign::End},
                                                        {"stretch", LayoutAlign::Stretch},
                                                        {"baseline", LayoutAlign::Baseline}};

extern const Table<Layout> kLayoutFields;
// A node's size, and its place in its parent.
extern const Table<Node> kLayoutItemFields;

// Makes them if the node has none.
LayoutFields& layoutFieldsOf(Node& node);

}  // namespace offstage::protocol
