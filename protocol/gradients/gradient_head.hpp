#pragma once

#include <span>
#include <string>

#include "protocol/model/css_gradient.hpp"

namespace offstage::protocol {

// True if a first argument that starts with this word is not a colour stop.
bool startsGradientHead(std::string_view word);

// Reads that argument: the direction, or the shape and centre, and the colour space. Returns
// whether it names a space. `gradient` already has its kind.
bool readGradientHead(std::span<const std::string> words, CssGradient& gradient);

}  // namespace offstage::protocol
