#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string_view>
#include <vector>

#include "renderer/atlas/timeline.hpp"

// The contents of an .aseprite file. They point into it, and its pixels stay compressed.
namespace offstage::renderer {

using AsepriteColor = std::array<uint8_t, 4>;  // With straight alpha.
// Each is an index of the palette, and its colour from then on.
using PaletteChanges = std::vector<std::pair<uint8_t, AsepriteColor>>;

// Numbered as in the file.
enum class LayerBlend {
  Normal,
  Multiply,
  Screen,
  Overlay,
  Darken,
  Lighten,
  ColorDodge,
  ColorBurn,
  HardLight,
  SoftLight,
  Difference,
  Exclusion,
  Hue,
  Saturation,
  Color,
  Luminosity,
  Addition,
  Subtract,
  Divide,
};

struct AsepriteLayer {
  std::string_view name;
  int depth = 0;      // How many groups it is in.
  size_t end = 0;     // The place of the first layer after it that is not inside it.
  bool shown = true;  // Not if it is hidden, a reference, or in a group that is either.
  bool isGroup = false;
  bool isBackground = false;
  LayerBlend blend = LayerBlend::Normal;
  int opacity = 255;
  uint32_t tileset = 0;
};

// Which bits of a tilemap's cell mean what.
struct TileBits {
  uint32_t number = 0;
  uint32_t flipsX = 0;
  uint32_t flipsY = 0;
  uint32_t swapsAxes = 0;
};

// What one layer shows in one frame.
struct AsepriteCel {
  int x = 0;
  int y = 0;
  int opacity = 255;
  int zIndex = 0;  // Moves it this many layers up.
  PixelSize size;  // In pixels, or in tiles.
  std::string_view data;
  bool compressed = true;
  std::optional<TileBits> tiles;
};

struct AsepriteTileset {
  PixelSize tileSize;
  uint32_t count = 0;
  std::string_view data;  // The tiles from top to bottom. Empty if they are in another file.
  bool firstIsBlank = true;
};

struct AsepriteFrame {
  int ms = 0;
  std::map<size_t, AsepriteCel> cels;  // By layer.
  PaletteChanges newColors;
};

struct AsepriteFile {
  PixelSize size;
  int pixelBytes = 4;  // 1 for a palette's index, 2 for grey and alpha, or 4.
  uint8_t transparentIndex = 0;
  bool composesGroups = false;        // Otherwise a group has no opacity or blend of its own.
  std::string_view colorProfile;      // ICC, or empty.
  std::vector<AsepriteLayer> layers;  // From the bottom. A group comes before its members.
  std::vector<AsepriteFrame> frames;  // At least one.
  std::map<uint32_t, AsepriteTileset> tilesets;
  std::vector<FrameTag> tags;
  std::vector<SliceKeys> slices;
};

bool looksLikeAseprite(std::string_view file);

// Throws InvalidAsset, UnsupportedFormat or LimitExceeded.
AsepriteFile readAseprite(std::string_view file, const Limits& limits);

}  // namespace offstage::renderer
