#pragma once

#include "protocol/fields/table.hpp"
#include "protocol/model/layout.hpp"

namespace offstage::protocol {

extern const Table<Layout> kLayoutFields;

}  // namespace offstage::protocol
