#pragma once

#include <optional>
#include <string>

#include "protocol/templates/param.hpp"

namespace offstage::protocol {

// Throws if an object has more than kMostParams keys.
void checkKeyCount(const Json& object);

// Throws unless `value` is of that type or, with none, any string, number or boolean.
void checkScalar(std::optional<ParamType> type, const Json& value);

// Throws an Error that points at the declaration, unless `value` is what it declares.
void checkParamValue(const Param& param, const Json& value);

// The end of a message about a name that `object` lacks: the nearest one, and all of them.
std::string suggestField(const Param& object, std::string_view written);

}  // namespace offstage::protocol
