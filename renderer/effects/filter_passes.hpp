#pragma once

#include <variant>
#include <vector>

#include "protocol/model/drawable.hpp"
#include "protocol/model/filter.hpp"
#include "renderer/queue/color_filter.hpp"

namespace offstage::renderer {

// Functions that change each pixel by itself, and so are applied while it is drawn.
struct ColorPass {
  ColorFilter filter;  // It has no matrices if only the opacity changes.
  double opacity = 1;
};

// A blur or a drop shadow is a layer's.
using FilterPass = std::variant<ColorPass, protocol::LayerEffects>;

// The fewest passes that give what CSS does. Functions that change nothing are left out.
std::vector<FilterPass> passesOf(const protocol::FilterList& filter, protocol::Edges edges);

}  // namespace offstage::renderer
