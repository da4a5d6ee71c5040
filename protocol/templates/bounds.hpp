#pragma once

#include <optional>

#include "protocol/json/json.hpp"

namespace offstage::protocol {

// What a template asks of a value besides its type.
struct ParamBounds {
  const Json* choices = nullptr;  // The `enum`: an array that is not empty.
  std::optional<double> min;
  std::optional<double> max;
  std::optional<int> maxLength;
};

// Whether two strings, numbers or booleans are equal. With `asColors`, "red" equals "#f00".
bool sameValue(const Json& a, const Json& b, bool asColors);

// Each throws InvalidValue for a value, already of the right type, that is outside them.
void checkChoice(const ParamBounds& bounds, const Json& value, bool asColors);
void checkSize(const ParamBounds& bounds, const Json& value);

}  // namespace offstage::protocol
