#include <map>

#include "renderer/atlas/atlas_values.hpp"
#include "renderer/atlas/formats.hpp"
#include "renderer/atlas/json_members.hpp"

namespace offstage::renderer {
namespace {

using protocol::Json;

// The items of a member, or none if another program has put something else under its key.
std::span<const Json> itemsUnder(const Json* object, std::string_view key, Json::Kind kind) {
  const Json* member = object != nullptr ? object->find(key) : nullptr;
  return member != nullptr && member->kind() == kind ? member->items() : std::span<const Json>();
}

double numberUnder(const Json& object, std::string_view key, double fallback) {
  const Json* member = object.find(key);
  return member != nullptr ? jsonNumber(*member) : fallback;
}

Vec2 jsonPoint(const Json& point) {
  return {jsonNumber(jsonMember(point, "x")), jsonNumber(jsonMember(point, "y"))};
}

PixelRect jsonRectangle(const Json& box) {
  const PixelSize size = jsonSize(box);
  return PixelRect::fromSize(jsonPixels(box, "x"), jsonPixels(box, "y"), size.width, size.height);
}

FrameTag::Direction directionOfTag(const Json& tag) {
  using enum FrameTag::Direction;
  const Json* written = tag.find("direction");
  const std::string_view name = written != nullptr ? jsonText(*written) : "forward";
  if (name == "forward") return Forward;
  if (name == "reverse") return Reverse;
  if (name == "pingpong") return PingPong;
  if (name == "pingpong_reverse") return PingPongReverse;
  refuseAtlas("a tag's direction must be forward, reverse, pingpong or pingpong_reverse, not " +
              quote(name));
}

void readAsepriteMeta(const Json* meta, AtlasDetails& details) {
  for (const Json& tag : itemsUnder(meta, "frameTags", Json::Kind::Array)) {
    details.tags.push_back({std::string(jsonText(jsonMember(tag, "name"))), jsonPixels(tag, "from"),
                            jsonPixels(tag, "to"), directionOfTag(tag),
                            toPlays(numberUnder(tag, "repeat", 0))});
  }
  for (const Json& slice : itemsUnder(meta, "slices", Json::Kind::Array)) {
    SliceKeys& keys = details.slices.emplace_back();
    for (const Json& key : itemsUnder(&slice, "keys", Json::Kind::Array)) {
      keys.push_back({jsonPixels(key, "frame"), jsonRectangle(jsonMember(key, "bounds"))});
      if (const Json* center = key.find("center")) keys.back().center = jsonRectangle(*center);
      if (const Json* pivot = key.find("pivot")) keys.back().pivot = jsonPoint(*pivot);
    }
  }
}

// PixiJS has only the lists of names. The timing under `meta` is what offstage writes.
void readPixiAnimations(const Json& root, AtlasDetails& details) {
  const auto byName = [&](std::string_view key) {
    std::map<std::string_view, const Json*> members;
    for (const Json& member : itemsUnder(root.find("meta"), key, Json::Kind::Object)) {
      members[member.key()] = &member;
    }
    return members;
  };
  auto rates = byName("fps");
  auto durations = byName("durations");
  auto plays = byName("plays");
  for (const Json& entry : itemsUnder(&root, "animations", Json::Kind::Object)) {
    if (entry.kind() != Json::Kind::Array) continue;
    ListedAnimation& animation = details.animations.emplace_back();
    animation.name = entry.key();
    for (const Json& frame : entry.items()) animation.frames.emplace_back(jsonText(frame));
    if (const Json* list = durations[entry.key()]) {
      for (const Json& ms : jsonList(*list)) animation.ms.push_back(toDuration(jsonNumber(ms)));
    } else if (const Json* fps = rates[entry.key()]) {
      animation.ms.assign(animation.frames.size(), toDuration(1000 / jsonNumber(*fps)));
    }
    if (animation.ms.size() != animation.frames.size()) animation.ms.clear();
    if (const Json* count = plays[entry.key()]) animation.plays = toPlays(jsonNumber(*count));
  }
}

ListedAnimation readPhaserAnimation(const Json& entry) {
  constexpr double kPhaserRate = 24;
  const double usualMs = 1000 / numberUnder(entry, "frameRate", kPhaserRate);
  ListedAnimation animation{.name = std::string(jsonText(jsonMember(entry, "key"))),
                            .plays = toPlays(numberUnder(entry, "repeat", 0) + 1)};
  for (const Json& step : jsonList(jsonMember(entry, "frames"))) {
    animation.frames.emplace_back(jsonText(jsonMember(step, "frame")));
    const double ms = numberUnder(step, "duration", 0);
    animation.ms.push_back(toDuration(ms > 0 ? ms : usualMs));
  }
  return animation;
}

}  // namespace

FrameDetails readJsonFrameDetails(const Json& entry, std::string_view name, PixelSize size) {
  FrameDetails frame{std::string(name)};
  const Json* pivot = entry.find("anchor") != nullptr ? entry.find("anchor") : entry.find("pivot");
  if (pivot != nullptr) frame.pivot = jsonPoint(*pivot);
  if (const Json* center = entry.find("scale9Borders")) {
    frame.slice = bordersAround(jsonRectangle(*center), size);
  } else if (const Json* borders = entry.find("borders")) {
    frame.slice = {numberUnder(*borders, "top", 0), numberUnder(*borders, "right", 0),
                   numberUnder(*borders, "bottom", 0), numberUnder(*borders, "left", 0)};
  }
  if (const Json* ms = entry.find("duration")) frame.ms = toDuration(jsonNumber(*ms));
  return frame;
}

void readJsonAnimations(const Json& root, AtlasDetails& details) {
  readAsepriteMeta(root.find("meta"), details);
  for (const Json& entry : itemsUnder(&root, "anims", Json::Kind::Array)) {
    details.animations.push_back(readPhaserAnimation(entry));
  }
  if (details.animations.empty()) readPixiAnimations(root, details);
}

}  // namespace offstage::renderer
