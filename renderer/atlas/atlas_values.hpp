#pragma once

#include <span>

#include "protocol/base/error.hpp"
#include "renderer/atlas/sprite_atlas.hpp"

namespace pugi {
class xml_document;  // NOLINT(readability-identifier-naming)
}  // namespace pugi

// What the readers of all atlas formats share. A value that is wrong throws InvalidAsset.
namespace offstage::renderer {

[[noreturn]] void refuseAtlas(std::string cause);

// The numbers in "{{1,2},{3,4}}", "1, 2" or "1 2". A `count` of 0 allows any number of them.
std::vector<double> numbersIn(std::string_view text, std::string_view field, size_t count = 0);

int toPixels(double value);
PixelSize toPixelSize(double width, double height);
double checkedScale(double scale);
// Milliseconds, brought into the range that the rates of a sheet have.
double toDuration(double ms);
// 0, which is for ever, for any count under 1.
int toPlays(double count);

void parseAtlasXml(std::string_view text, pugi::xml_document& xml);

// `vertices` alternate x and y.
std::vector<Vec2> cornersOfTriangles(std::span<const double> vertices,
                                     std::span<const double> indices);

// As in the engines, the first frame of a name wins.
void addFrame(SpriteAtlas& atlas, std::string_view name, AtlasFrame frame);

}  // namespace offstage::renderer
