#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "protocol/base/place.hpp"
#include "protocol/base/stats.hpp"
#include "renderer/queue/color_filter.hpp"
#include "renderer/queue/id_vector.hpp"
#include "renderer/queue/object3d.hpp"
#include "renderer/support/digest.hpp"

namespace offstage::renderer {

struct ShaderPass;

enum class CommandId : uint32_t {};
enum class GroupId : uint32_t {};
enum class Object3dId : uint32_t {};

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
  Place place;
  std::string_view id;
};

// A place in the five queues. Equal ranks keep the order in which they were recorded.
struct Rank {
  Queue queue = Queue::Zero;
  double order = 0;

  auto operator<=>(const Rank&) const = default;
};

// Patches of one state and one owner, which are sorted and batched together.
struct DrawCommand {
  State state;
  Shortcuts shortcuts;
  Queue queue = Queue::Zero;
  PixelRect bounds;
  PixelRect reach;  // The pixels that it writes or reads.
  uint32_t firstPatch = 0;
  uint32_t patchCount = 0;
  Owner owner;
  Object3dId object{};  // In 3D, it has this and no patches.
};

// A command, or a group that is sorted as one.
struct Entry {
  Rank rank;
  std::variant<CommandId, GroupId> item;
};

// A bitmap, and where on an atlas page it goes. Its rows have no gaps between them.
struct Upload {
  PixelRect place;
  std::shared_ptr<const uint8_t> bytes;
  Digest content;  // Stands for the bytes.
  Digest subject;  // Stands for what they show, wherever that is drawn and on any machine.
};

struct AtlasPage {
  int channels = 4;
  std::vector<Upload> uploads;
};

// A texture that commands draw on: the frame itself, a layer, a mask or a pass of a blur.
struct Painting {
  GroupId group{};
  std::optional<Float4> clear = Float4{};    // Absent if something opaque covers it all.
  int scale = 1;                             // Frame pixels to a texel: a blur shrinks its input.
  std::optional<PixelRect> wanted;           // If given, nothing outside it need be drawn.
  std::optional<PixelRect> shownAt;          // For the trace: where its 3D plane lies in the frame.
  std::shared_ptr<const ShaderPass> shader;  // If given, this paints it, and no command does.
};

// A copy of part of another texture, taken just before the first command that reads the copy.
struct Backdrop {
  TextureId source = kNoTexture;
};

struct Texture {
  PixelRect bounds;  // In the space of the commands that paint it.
  std::variant<AtlasPage, Painting, Backdrop> content;
};

// Everything that was recorded for one picture: plain data, with no GL in it.
struct Frame {
  IdVector<TextureId, Texture> textures;
  IdVector<GroupId, std::vector<Entry>> groups;
  IdVector<CommandId, DrawCommand> commands;
  std::vector<Patch> patches;
  std::vector<Point> points;
  std::vector<Float4> constants;
  IdVector<ColorFilterId, ColorFilter> colorFilters;
  IdVector<Object3dId, Object3d> objects3d;
  // The commands that lost patches to a blur around them, as they were before.
  std::vector<std::pair<CommandId, DrawCommand>> uncut;
};

inline std::span<const Patch> patchesOf(const Frame& frame, const DrawCommand& command) {
  return std::span(frame.patches).subspan(command.firstPatch, command.patchCount);
}

// For each texture, the commands that paint it.
using DrawOrder = IdVector<TextureId, std::vector<CommandId>>;

}  // namespace offstage::renderer
