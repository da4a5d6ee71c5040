#pragma once

#include <span>

#include "protocol/base/error.hpp"
#include "renderer/atlas/atlas_details.hpp"

namespace pugi {
class xml_document;  // NOLINT(readability-identifier-naming)
}  // namespace pugi

namespace offstage::protocol {
class Json;
}  // namespace offstage::protocol

namespace offstage::renderer {

// Each fills `details`, unless that is null.
SpriteAtlas readJsonAtlas(std::string_view text, const Limits& limits, AtlasDetails* details);
SpriteAtlas readPlistAtlas(std::string_view text, AtlasDetails* details);
SpriteAtlas readGdxAtlas(std::string_view text, AtlasDetails* details);
SpriteAtlas readSparrowAtlas(std::string_view text, AtlasDetails* details);

// `size` is the frame's, untrimmed.
FrameDetails readJsonFrameDetails(const protocol::Json& entry, std::string_view name,
                                  PixelSize size);
void readJsonAnimations(const protocol::Json& root, AtlasDetails& details);

// What the readers share.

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
