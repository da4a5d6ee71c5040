#include "renderer/aseprite/aseprite_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "renderer/aseprite/file_fields.hpp"
#include "renderer/aseprite/palette_chunks.hpp"
#include "renderer/aseprite/timeline_chunks.hpp"

namespace offstage::renderer {
namespace {

[[noreturn]] void refuseAsepriteFeature(std::string_view feature, int number) {
  throw Error(ErrorCode::UnsupportedFormat,
              fmt::format("the Aseprite file has {} {}, which is not known; export it as a sprite "
                          "sheet with JSON data",
                          feature, number));
}

enum class ChunkType : uint16_t {
  OldPalette = 0x0004,
  OldPaletteOf6Bits = 0x0011,
  Layer = 0x2004,
  Cel = 0x2005,
  ColorProfile = 0x2007,
  Tags = 0x2018,
  Palette = 0x2019,
  Slice = 0x2022,
  Tileset = 0x2023,
};

class AsepriteReader {
 public:
  explicit AsepriteReader(const Limits& limits) : limits_(limits), parts_(limits) {}

  AsepriteFile read(AsepriteFields fields) {
    const int frames = readHeader(AsepriteFields(fields.bytes(128)));
    for (int frame = 0; frame < frames; ++frame) readFrame(fields.block());
    closeGroupsDownTo(0);
    return std::move(file_);
  }

 private:
  // Returns the number of frames.
  int readHeader(AsepriteFields fields) {
    fields.skip(6);
    const int frames = fields.word();
    file_.size = {fields.word(), fields.word()};
    const int bits = fields.word();
    const uint32_t flags = fields.doubleWord();
    usualMs_ = fields.word();
    fields.skip(8);
    file_.transparentIndex = fields.byte();
    if (frames == 0 || file_.size.area() == 0) refuseDamagedAseprite("it has no frames or no size");
    if (bits != 8 && bits != 16 && bits != 32) refuseAsepriteFeature("the colour depth", bits);
    file_.pixelBytes = bits / 8;
    layersHaveOpacity_ = (flags & 1) != 0;
    file_.composesGroups = (flags & 2) != 0;
    return frames;
  }

  void readFrame(AsepriteFields fields) {
    constexpr uint16_t kFrameMark = 0xF1FA;
    if (fields.word() != kFrameMark) refuseDamagedAseprite("a frame does not start as it must");
    const uint32_t shortCount = fields.word();
    const int ms = fields.word();
    fields.skip(2);
    const uint32_t longCount = fields.doubleWord();
    file_.frames.push_back({std::max(ms > 0 ? ms : usualMs_, 1)});
    for (uint32_t left = longCount > 0 ? longCount : shortCount; left > 0; --left) {
      parts_.add(1);
      readChunk(fields.block());
    }
  }

  // Chunks of other types are skipped.
  void readChunk(AsepriteFields fields) {
    PaletteChanges& colors = file_.frames.back().newColors;
    switch (static_cast<ChunkType>(fields.word())) {
      case ChunkType::OldPalette:
        if (!hasNewPalette_) readOldPaletteChunk(fields, 255, colors);
        return;
      case ChunkType::OldPaletteOf6Bits:
        if (!hasNewPalette_) readOldPaletteChunk(fields, 63, colors);
        return;
      case ChunkType::Palette:
        hasNewPalette_ = true;
        return readPaletteChunk(fields, colors);
      case ChunkType::Layer:
        return readLayer(fields);
      case ChunkType::Cel:
        return readCel(fields);
      case ChunkType::ColorProfile:
        return readColorProfile(fields);
      case ChunkType::Tileset:
        return readTileset(fields);
      case ChunkType::Tags:
        return readTagsChunk(fields, parts_, file_.tags);
      case ChunkType::Slice:
        return file_.slices.push_back(readSliceChunk(fields, parts_));
    }
  }

  void readColorProfile(AsepriteFields& fields) {
    constexpr int kEmbedded = 2;
    if (fields.word() != kEmbedded) return;
    fields.skip(14);
    file_.colorProfile = fields.bytes(fields.doubleWord());
  }

  void readLayer(AsepriteFields& fields) {
    constexpr int kVisible = 1;
    constexpr int kBackground = 8;
    constexpr int kReference = 64;
    enum Type { Image, Group, Tilemap };
    const int flags = fields.word();
    const int type = fields.word();
    closeGroupsDownTo(fields.word());
    fields.skip(4);
    const int blend = fields.word();
    const int opacity = fields.byte();
    fields.skip(3);
    AsepriteLayer layer{.name = fields.text(),
                        .depth = static_cast<int>(openGroups_.size()),
                        .end = file_.layers.size() + 1,
                        .shown = (flags & (kVisible | kReference)) == kVisible &&
                                 (openGroups_.empty() || file_.layers[openGroups_.back()].shown),
                        .isGroup = type == Group,
                        .isBackground = (flags & kBackground) != 0};
    if (type == Tilemap) layer.tileset = fields.doubleWord();
    if (layer.shown && type > Tilemap) refuseAsepriteFeature("a layer of type", type);
    if (blend > static_cast<int>(LayerBlend::Divide)) refuseAsepriteFeature("blend mode", blend);
    if (!layer.isBackground) layer.blend = static_cast<LayerBlend>(blend);
    if (!layer.isBackground && layersHaveOpacity_) layer.opacity = opacity;
    if (layer.depth > limits_.maxDepth) {
      throw limitError(Limit::Depth, fmt::format("its groups are over {} deep, the limit (<limit>)",
                                                 limits_.maxDepth));
    }
    if (layer.isGroup) openGroups_.push_back(file_.layers.size());
    file_.layers.push_back(layer);
  }

  void closeGroupsDownTo(size_t depth) {
    for (; openGroups_.size() > depth; openGroups_.pop_back()) {
      file_.layers[openGroups_.back()].end = file_.layers.size();
    }
  }

  void readCel(AsepriteFields& fields) {
    enum Type { Raw, Linked, Compressed, Tilemap };
    const size_t layer = fields.word();
    AsepriteCel cel{.x = fields.signedWord(), .y = fields.signedWord(), .opacity = fields.byte()};
    const int type = fields.word();
    cel.zIndex = fields.signedWord();
    fields.skip(5);
    if (layer >= file_.layers.size()) refuseDamagedAseprite("a cel has no layer");
    if (type > Tilemap) refuseAsepriteFeature("a cel of type", type);
    if (type == Linked) {
      const size_t frame = fields.word();
      if (frame >= file_.frames.size() || !file_.frames[frame].cels.contains(layer)) {
        refuseDamagedAseprite("a cel is linked to one that is not there");
      }
      const AsepriteCel& first = file_.frames[frame].cels.at(layer);
      cel = {cel.x,      cel.y,      cel.opacity,      cel.zIndex,
             first.size, first.data, first.compressed, first.tiles};
    } else {
      cel.size = {fields.word(), fields.word()};
      if (type == Tilemap) cel.tiles = readTileBits(fields);
      cel.data = fields.rest();
      cel.compressed = type != Raw;
    }
    file_.frames.back().cels[layer] = cel;
  }

  static TileBits readTileBits(AsepriteFields& fields) {
    if (const int bits = fields.word(); bits != 32) refuseAsepriteFeature("tiles of depth", bits);
    const TileBits tiles{fields.doubleWord(), fields.doubleWord(), fields.doubleWord(),
                         fields.doubleWord()};
    fields.skip(10);
    return tiles;
  }

  void readTileset(AsepriteFields& fields) {
    constexpr uint32_t kInOtherFile = 1;
    constexpr uint32_t kEmbedded = 2;
    constexpr uint32_t kFirstIsBlank = 4;
    AsepriteTileset& tileset = file_.tilesets[fields.doubleWord()];
    const uint32_t flags = fields.doubleWord();
    tileset = {.count = fields.doubleWord(), .firstIsBlank = (flags & kFirstIsBlank) != 0};
    tileset.tileSize = {fields.word(), fields.word()};
    if (tileset.tileSize.area() == 0) refuseDamagedAseprite("its tiles have no size");
    fields.skip(16);
    fields.text();  // Its name.
    if ((flags & kInOtherFile) != 0) fields.skip(8);
    if ((flags & kEmbedded) != 0) tileset.data = fields.bytes(fields.doubleWord());
  }

  const Limits& limits_;
  PartCount parts_;
  AsepriteFile file_;
  std::vector<size_t> openGroups_;
  int usualMs_ = 0;
  bool layersHaveOpacity_ = false;
  bool hasNewPalette_ = false;
};

}  // namespace

bool looksLikeAseprite(std::string_view file) {
  return file.size() >= 6 && file.substr(4, 2) == "\xe0\xa5";
}

AsepriteFile readAseprite(std::string_view file, const Limits& limits) {
  if (!looksLikeAseprite(file)) {
    throw Error(ErrorCode::UnsupportedFormat,
                "it starts with " + quote(file.substr(0, 16)) + ", so it is not an Aseprite file");
  }
  return AsepriteReader(limits).read(AsepriteFields(file));
}

}  // namespace offstage::renderer
