#pragma once

#include "renderer/svg/css/syntax.hpp"
#include "renderer/svg/markup/markup.hpp"
#include "renderer/svg/picture/filter.hpp"

namespace offstage::renderer::svg {

// Of an feColorMatrix.
ColorMatrix colorMatrixOf(const Element& element);
// Of a filter function such as sepia(50%). Absent if it is invalid, or is no change of colour.
std::optional<ColorMatrix> colorMatrixOf(const Call& call);

}  // namespace offstage::renderer::svg
