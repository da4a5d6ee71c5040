#pragma once

#include <span>

#include "protocol/base/error.hpp"
#include "renderer/atlas/sprite_atlas.hpp"

namespace offstage::renderer {

SpriteAtlas readJsonAtlas(std::string_view text, const Limits& limits);
SpriteAtlas readPlistAtlas(std::string_view text);
SpriteAtlas readGdxAtlas(std::string_view text);

// What the readers share.

[[noreturn]] void refuseAtlas(std::string cause);

// The numbers in "{{1,2},{3,4}}", "1, 2" or "1 2". A `count` of 0 allows any number of them.
std::vector<double> numbersIn(std::string_view text, std::string_view field, size_t count = 0);

int toPixels(double value);
PixelSize toPixelSize(double width, double height);
double checkedScale(double scale);

// `vertices` alternate x and y.
std::vector<Vec2> cornersOfTriangles(std::span<const double> vertices,
                                     std::span<const double> indices);

// As in the engines, the first frame of a name wins.
void addFrame(SpriteAtlas& atlas, std::string_view name, AtlasFrame frame);

}  // namespace offstage::renderer
