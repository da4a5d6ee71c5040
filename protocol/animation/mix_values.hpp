#pragma once

#include <optional>

#include "protocol/fields/kind.hpp"
#include "protocol/json/json_builder.hpp"

namespace offstage::protocol {

// What lies a fraction of the way between two values, if anything does. `builder` owns its parts.
std::optional<Json> mixValues(const Json& from, const Json& to, double fraction,
                              const Traits& traits, JsonBuilder& builder);

}  // namespace offstage::protocol
