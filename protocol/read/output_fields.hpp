#pragma once

#include "protocol/fields/object_reader.hpp"
#include "protocol/model/output.hpp"

namespace offstage::protocol {

extern const Table<Output> kOutputFields;
inline constexpr auto kOutput =
    object<kOutputFields>({.name = "output", .description = "How the picture is encoded."});

}  // namespace offstage::protocol
