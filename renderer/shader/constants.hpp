#pragma once

#include <functional>
#include <optional>

#include "renderer/shader/tokens.hpp"

namespace offstage::renderer::glsl {

struct Constant {
  double value = 0;
  bool whole = true;  // An int, whose division drops the remainder.
};

// A part of the vector `v` is asked for as "v.x", and the length of an array as "a.length".
using ConstantFinder = std::function<std::optional<Constant>(const std::string& name)>;

// Works out arithmetic on numbers and named constants, as in an #if or the size of an array.
// Nothing, if there is anything else in it.
std::optional<Constant> evaluate(TokenSpan expression, const ConstantFinder& find);

}  // namespace offstage::renderer::glsl
