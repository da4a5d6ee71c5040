#include <fmt/core.h>

#include <pugixml.hpp>

#include "protocol/base/blame.hpp"
#include "renderer/atlas/atlas_values.hpp"
#include "renderer/atlas/formats.hpp"

namespace offstage::renderer {
namespace {

// A <dict>: each <key> is followed by its value.
class PlistDict {
 public:
  explicit PlistDict(pugi::xml_node node) : node_(node) {}

  // An empty node if the key is absent.
  pugi::xml_node find(std::string_view name) const {
    for (const pugi::xml_node key : node_.children("key")) {
      if (key.child_value() == name) return key.next_sibling();
    }
    return {};
  }

  pugi::xml_node require(std::string_view name) const {
    const pugi::xml_node value = find(name);
    if (!value) refuseAtlas(quote(name) + " is missing");
    return value;
  }

  bool flag(std::string_view name) const { return find(name).name() == std::string_view("true"); }

  std::vector<double> numbers(std::string_view name, size_t count = 0) const {
    return numbersIn(require(name).child_value(), name, count);
  }

  double number(std::string_view name) const { return numbers(name, 1)[0]; }
  double numberOr(std::string_view name, double fallback) const {
    return find(name) ? number(name) : fallback;
  }

  Vec2 pairOr(std::string_view name, Vec2 fallback) const {
    if (!find(name)) return fallback;
    const std::vector<double> pair = numbers(name, 2);
    return {pair[0], pair[1]};
  }

 private:
  pugi::xml_node node_;
};

// `offset` runs from the centre of the picture to the centre of what was kept, with y up.
AtlasFrame centredFrame(Vec2 corner, Vec2 size, bool rotated, Vec2 offset, Vec2 source) {
  const PixelSize kept = toPixelSize(size.x, size.y);
  return {.x = toPixels(corner.x),
          .y = toPixels(corner.y),
          .turn = rotated ? Turn::Clockwise : Turn::None,
          .kept = PixelRect::fromSize(toPixels((source.x - size.x) / 2 + offset.x),
                                      toPixels((source.y - size.y) / 2 - offset.y), kept.width,
                                      kept.height),
          .sourceSize = toPixelSize(source.x, source.y)};
}

AtlasFrame readFormat0Frame(const PlistDict& entry) {
  const Vec2 size{entry.number("width"), entry.number("height")};
  return centredFrame({entry.number("x"), entry.number("y")}, size, false,
                      {entry.numberOr("offsetX", 0), entry.numberOr("offsetY", 0)},
                      {std::abs(entry.numberOr("originalWidth", size.x)),
                       std::abs(entry.numberOr("originalHeight", size.y))});
}

AtlasFrame readFormat1Or2Frame(const PlistDict& entry) {
  const std::vector<double> box = entry.numbers("frame", 4);
  const Vec2 size{box[2], box[3]};
  AtlasFrame frame = centredFrame({box[0], box[1]}, size, entry.flag("rotated"),
                                  entry.pairOr("offset", {}), entry.pairOr("sourceSize", size));
  if (!entry.find("sourceColorRect")) return frame;
  // Some exporters round the offset to whole pixels, and then only this tells which way.
  const std::vector<double> exact = entry.numbers("sourceColorRect", 4);
  const int right = toPixels(exact[0]) - frame.kept.left;
  const int down = toPixels(exact[1]) - frame.kept.top;
  if (std::abs(right) <= 1 && std::abs(down) <= 1) frame.kept = frame.kept.moved(right, down);
  return frame;
}

AtlasFrame readFormat3Frame(const PlistDict& entry) {
  const std::vector<double> box = entry.numbers("textureRect", 4);
  const Vec2 size = entry.pairOr("spriteSize", {box[2], box[3]});
  AtlasFrame frame =
      centredFrame({box[0], box[1]}, size, entry.flag("textureRotated"),
                   entry.pairOr("spriteOffset", {}), entry.pairOr("spriteSourceSize", size));
  if (entry.find("vertices")) {
    frame.triangles = cornersOfTriangles(entry.numbers("vertices"), entry.numbers("triangles"));
  }
  return frame;
}

AtlasFrame readPlistFrame(const PlistDict& entry, double format) {
  if (format == 0) return readFormat0Frame(entry);
  if (format == 1 || format == 2) return readFormat1Or2Frame(entry);
  if (format == 3) return readFormat3Frame(entry);
  throw Error(ErrorCode::UnsupportedFormat,
              fmt::format("the plist's format is {}; formats 0 to 3 are read", format));
}

// cocos adds a suffix such as -hd or @2x to the first name, and the second then has it. Otherwise
// the first counts, as people who rename a page edit only that.
std::string plistPageName(const PlistDict& metadata) {
  const std::string_view named = metadata.find("textureFileName").child_value();
  const std::string_view real = metadata.find("realTextureFileName").child_value();
  const std::string stem(named.substr(0, named.find('.')));
  const bool suffixed = real.starts_with(stem + "-") || real.starts_with(stem + "@");
  return std::string(named.empty() || suffixed ? real : named);
}

// Of the atlas's last frame, under its name and each of its aliases.
void addPlistDetails(std::string name, const PlistDict& entry, const SpriteAtlas& atlas,
                     AtlasDetails& details) {
  FrameDetails frame{std::move(name)};
  if (entry.find("anchor")) {
    const Vec2 anchor = entry.pairOr("anchor", {});
    frame.pivot = {anchor.x, 1 - anchor.y};
  }
  if (entry.find("capInsets")) {
    const std::vector<double> box = entry.numbers("capInsets", 4);
    frame.slice = bordersAround(
        PixelRect::fromSize(toPixels(box[0]), toPixels(box[1]), toPixels(box[2]), toPixels(box[3])),
        atlas.frames.back().sourceSize);
  }
  details.frames.emplace_back(frame, atlas.frames.size() - 1);
  for (const pugi::xml_node alias : entry.find("aliases").children("string")) {
    frame.name = alias.child_value();
    details.frames.emplace_back(frame, atlas.frames.size() - 1);
  }
}

// AnimationCache has two forms: names with one delay, and steps that each count units of a delay.
ListedAnimation readPlistAnimation(pugi::xml_node key) {
  const PlistDict entry(key.next_sibling());
  const double unit = 1000 * entry.numberOr("delayPerUnit", entry.numberOr("delay", 0));
  ListedAnimation animation{.name = key.child_value(),
                            .plays = toPlays(entry.numberOr("loops", 0))};
  for (const pugi::xml_node step : entry.find("frames").children()) {
    const PlistDict fields(step);
    const pugi::xml_node name = fields.find("spriteframe");
    animation.frames.emplace_back((name ? name : step).child_value());
    if (unit > 0) animation.ms.push_back(toDuration(unit * fields.numberOr("delayUnits", 1)));
  }
  return animation;
}

}  // namespace

SpriteAtlas readPlistAtlas(std::string_view text, AtlasDetails* details) {
  pugi::xml_document xml;
  parseAtlasXml(text, xml);
  const PlistDict root(xml.child("plist").child("dict"));
  const PlistDict metadata(root.find("metadata"));
  const double format = metadata.numberOr("format", 0);
  SpriteAtlas atlas;
  atlas.pages.push_back(
      {.file = plistPageName(metadata), .premultiplied = metadata.flag("premultiplyAlpha")});
  for (const pugi::xml_node key : root.require("frames").children("key")) {
    const PlistDict entry(key.next_sibling());
    const auto read = [&] {
      addFrame(atlas, key.child_value(), readPlistFrame(entry, format));
      if (details != nullptr) addPlistDetails(key.child_value(), entry, atlas, *details);
    };
    inContext([&] { return "frame " + quote(key.child_value()); }, read);
    for (const pugi::xml_node alias : entry.find("aliases").children("string")) {
      atlas.names.emplace(alias.child_value(), atlas.frames.size() - 1);
    }
  }
  if (details == nullptr) return atlas;
  for (const pugi::xml_node key : root.find("animations").children("key")) {
    inContext([&] { return "animation " + quote(key.child_value()); },
              [&] { details->animations.push_back(readPlistAnimation(key)); });
  }
  return atlas;
}

}  // namespace offstage::renderer
