#pragma once

#include <memory>
#include <string_view>
#include <variant>
#include <vector>

#include "protocol/base/stats.hpp"
#include "protocol/json/json.hpp"
#include "renderer/queue/solid.hpp"

namespace offstage::renderer {

using CommandId = uint32_t;
using GroupId = uint32_t;

struct Point {
  float x = 0;
  float y = 0;
};

// A convex piece of a command, with its own constants.
struct Patch {
  PixelRect bounds;
  uint32_t firstConstant = 0;
  uint32_t firstPoint = 0;
  uint8_t pointCount = 0;  // With none, the patch is its bounds.
  bool opaque = false;
};

// The part of the document that a command draws.
struct Owner {
  const protocol::Json* json = nullptr;
  std::string_view id;
};

// A place in the five queues. Equal ranks keep the order in which they were recorded.
struct Rank {
  Queue queue = Queue::Zero;
  double order = 0;

  auto operator<=>(const Rank&) const = default;
};

struct Command {
  State state;
  Shortcuts shortcuts;
  Queue queue = Queue::Zero;
  PixelRect bounds;
  PixelRect reach;  // The pixels that it writes or reads.
  uint32_t firstPatch = 0;
  uint32_t patchCount = 0;
  Owner owner;
  uint32_t solid = 0;  // In 3D, it has this and no patches.
};

// A command, or a group that is sorted as one.
struct Entry {
  Rank rank;
  uint32_t index = 0;
  bool isGroup = false;
};

struct Upload {
  PixelRect place;
  std::shared_ptr<const uint8_t> bytes;
};

struct AtlasPage {
  int channels = 4;
  std::vector<Upload> uploads;
};

struct Painting {
  GroupId group = 0;
  std::optional<Float4> clear = Float4{};  // Absent if something opaque covers it all.
  int scale = 1;                           // Frame pixels to a texel: a blur shrinks its input.
  std::optional<PixelRect> shownAt;        // On a plane, texels have no one place in the frame.
};

// What lies in another texture when the first command that needs it comes up.
struct Backdrop {
  TextureId source = kNoTexture;
};

struct Texture {
  PixelRect bounds;  // In the space of the commands that paint it.
  std::variant<AtlasPage, Painting, Backdrop> content;
};

// Everything the canvas recorded: plain data, with no GL in it.
struct Frame {
  std::vector<Texture> textures;
  std::vector<std::vector<Entry>> groups;
  std::vector<Command> commands;
  std::vector<Patch> patches;
  std::vector<Point> points;
  std::vector<Float4> constants;
  std::vector<Solid> solids;
  Lighting lighting;
};

// For each texture, the commands that paint it.
using DrawOrder = std::vector<std::vector<CommandId>>;

}  // namespace offstage::renderer
