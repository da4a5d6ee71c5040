#include <pugixml.hpp>

#include "protocol/base/blame.hpp"
#include "renderer/atlas/atlas_values.hpp"
#include "renderer/atlas/formats.hpp"

namespace offstage::renderer {
namespace {

double sparrowNumber(pugi::xml_node element, const char* name,
                     std::optional<double> fallback = std::nullopt) {
  const std::string_view text = element.attribute(name).value();
  if (!text.empty()) return numbersIn(text, name, 1)[0];
  if (!fallback) refuseAtlas(quote(name) + " is missing");
  return *fallback;
}

// `width` and `height` are those on the page, and `frameX` and `frameY` lead from what was kept to
// the corner of the picture.
AtlasFrame readSubTexture(pugi::xml_node element) {
  AtlasFrame frame{.x = toPixels(sparrowNumber(element, "x")),
                   .y = toPixels(sparrowNumber(element, "y"))};
  PixelSize size = toPixelSize(sparrowNumber(element, "width"), sparrowNumber(element, "height"));
  if (element.attribute("rotated").as_bool()) {
    frame.turn = Turn::Clockwise;
    std::swap(size.width, size.height);
  }
  frame.kept = {0, 0, size.width, size.height};
  frame.sourceSize = toPixelSize(sparrowNumber(element, "frameWidth", 0),
                                 sparrowNumber(element, "frameHeight", 0));
  if (frame.sourceSize.area() == 0) {
    frame.sourceSize = size;
  } else {
    frame.kept = frame.kept.moved(-toPixels(sparrowNumber(element, "frameX", 0)),
                                  -toPixels(sparrowNumber(element, "frameY", 0)));
  }
  return frame;
}

// In pixels, by the name of an animation. Adobe Animate gives one only for its first frame.
using SparrowPivots = std::map<std::string, Vec2>;

FrameDetails readSubTextureDetails(pugi::xml_node element, PixelSize size, SparrowPivots& pivots) {
  FrameDetails frame{element.attribute("name").value()};
  const std::string stem = frame.name.substr(0, frame.name.find_last_not_of("0123456789") + 1);
  if (element.attribute("pivotX") || element.attribute("pivotY")) {
    pivots[stem] = {sparrowNumber(element, "pivotX", 0), sparrowNumber(element, "pivotY", 0)};
  }
  if (const auto pivot = pivots.find(stem); pivot != pivots.end() && size.area() > 0) {
    frame.pivot = {pivot->second.x / size.width, pivot->second.y / size.height};
  }
  return frame;
}

}  // namespace

SpriteAtlas readSparrowAtlas(std::string_view text, AtlasDetails* details) {
  pugi::xml_document xml;
  parseAtlasXml(text, xml);
  const pugi::xml_node root = xml.child("TextureAtlas");
  SpriteAtlas atlas;
  // Most engines ignore the name of the page in this format.
  atlas.pages.push_back({.file = root.attribute("imagePath").value(),
                         .scale = checkedScale(sparrowNumber(root, "scale", 1)),
                         .mayBeMisnamed = true});
  SparrowPivots pivots;
  for (const pugi::xml_node element : root.children("SubTexture")) {
    const std::string_view name = element.attribute("name").value();
    const auto read = [&] {
      addFrame(atlas, name, readSubTexture(element));
      if (details == nullptr) return;
      details->frames.emplace_back(
          readSubTextureDetails(element, atlas.frames.back().sourceSize, pivots),
          atlas.frames.size() - 1);
    };
    inContext([&] { return "frame " + quote(name); }, read);
  }
  return atlas;
}

}  // namespace offstage::renderer
