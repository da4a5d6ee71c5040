#include "renderer/aseprite/aseprite_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "renderer/aseprite/file_fields.hpp"

namespace offstage::renderer {
namespace {

[[noreturn]] void refuseAsepriteFeature(std::string_view feature, int number) {
  throw Error(ErrorCode::UnsupportedFormat,
              fmt::format("the Aseprite file has {} {}, which is not known; export it as a sprite "
                          "sheet with JSON data",
                          feature, number));
}

// Kept so small that two can be added.
int readCoordinate(AsepriteFields& fields) {
  return std::clamp(static_cast<int32_t>(fields.doubleWord()), -(1 << 24), 1 << 24);
}

PixelRect readSliceBox(AsepriteFields& fields) {
  const std::array box{readCoordinate(fields), readCoordinate(fields), readCoordinate(fields),
                       readCoordinate(fields)};
  return PixelRect::fromSize(box[0], box[1], box[2], box[3]);
}

class AsepriteReader {
 public:
  explicit AsepriteReader(const Limits& limits) : limits_(limits) {}

  AsepriteFile read(AsepriteFields fields) {
    const int frames = readHeader(AsepriteFields(fields.bytes(128)));
    for (int frame = 0; frame < frames; ++frame) readFrame(fields.block());
    closeGroupsDownTo(0);
    return std::move(file_);
  }

 private:
  // Returns the number of frames.
  int readHeader(AsepriteFields fields) {
    fields.bytes(6);
    const int frames = fields.word();
    file_.size = {fields.word(), fields.word()};
    const int bits = fields.word();
    const uint32_t flags = fields.doubleWord();
    usualMs_ = fields.word();
    fields.bytes(8);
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
    fields.word();
    const uint32_t longCount = fields.doubleWord();
    file_.frames.push_back({std::max(ms > 0 ? ms : usualMs_, 1)});
    for (uint32_t left = longCount > 0 ? longCount : shortCount; left > 0; --left) {
      countParts(1);
      readChunk(fields.block());
    }
  }

  void readChunk(AsepriteFields fields) {
    switch (fields.word()) {
      case 0x0004:
        return readOldPalette(fields, 255);
      case 0x0011:
        return readOldPalette(fields, 63);
      case 0x2004:
        return readLayer(fields);
      case 0x2005:
        return readCel(fields);
      case 0x2007:
        return readColorProfile(fields);
      case 0x2018:
        return readTags(fields);
      case 0x2019:
        return readPalette(fields);
      case 0x2022:
        return readSlice(fields);
      case 0x2023:
        return readTileset(fields);
    }
  }

  void readOldPalette(AsepriteFields& fields, int brightest) {
    if (hasNewPalette_) return;
    const auto level = [&] {
      return static_cast<uint8_t>((std::min<int>(fields.byte(), brightest) * 255 + brightest / 2) /
                                  brightest);
    };
    size_t index = 0;
    for (int packets = fields.word(); packets > 0; --packets) {
      index += fields.byte();
      const int count = fields.byte();
      for (int left = count > 0 ? count : 256; left > 0; --left) {
        setColor(index++, {level(), level(), level(), 255});
      }
    }
  }

  void readPalette(AsepriteFields& fields) {
    hasNewPalette_ = true;
    fields.doubleWord();
    const size_t first = fields.doubleWord();
    const size_t last = fields.doubleWord();
    fields.bytes(8);
    for (size_t index = first; index <= last; ++index) {
      const bool named = (fields.word() & 1) != 0;
      setColor(index, {fields.byte(), fields.byte(), fields.byte(), fields.byte()});
      if (named) fields.text();
    }
  }

  void setColor(size_t index, AsepriteColor color) {
    if (index <= UINT8_MAX) file_.frames.back().newColors.emplace_back(index, color);
  }

  void readColorProfile(AsepriteFields& fields) {
    constexpr int kEmbedded = 2;
    if (fields.word() != kEmbedded) return;
    fields.bytes(14);
    file_.colorProfile = fields.bytes(fields.doubleWord());
  }

  void readLayer(AsepriteFields& fields) {
    constexpr int kVisible = 1;
    constexpr int kBackground = 8;
    constexpr int kReference = 64;
    const int flags = fields.word();
    const int type = fields.word();
    closeGroupsDownTo(fields.word());
    fields.bytes(4);
    const int blend = fields.word();
    const int opacity = fields.byte();
    fields.bytes(3);
    AsepriteLayer layer{.name = fields.text(),
                        .depth = static_cast<int>(openGroups_.size()),
                        .end = file_.layers.size() + 1,
                        .shown = (flags & (kVisible | kReference)) == kVisible &&
                                 (openGroups_.empty() || file_.layers[openGroups_.back()].shown),
                        .isGroup = type == 1,
                        .isBackground = (flags & kBackground) != 0};
    if (type == 2) layer.tileset = fields.doubleWord();
    if (layer.shown && type > 2) refuseAsepriteFeature("a layer of type", type);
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
    fields.bytes(5);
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
    fields.bytes(10);
    return tiles;
  }

  void readTileset(AsepriteFields& fields) {
    AsepriteTileset& tileset = file_.tilesets[fields.doubleWord()];
    const uint32_t flags = fields.doubleWord();
    tileset = {.count = fields.doubleWord(), .firstIsBlank = (flags & 4) != 0};
    tileset.tileSize = {fields.word(), fields.word()};
    if (tileset.tileSize.area() == 0) refuseDamagedAseprite("its tiles have no size");
    fields.bytes(16);
    fields.text();
    if ((flags & 1) != 0) fields.bytes(8);
    if ((flags & 2) != 0) tileset.data = fields.bytes(fields.doubleWord());
  }

  void readTags(AsepriteFields& fields) {
    const int count = fields.word();
    fields.bytes(8);
    countParts(count);
    for (int left = count; left > 0; --left) {
      FrameTag tag{.from = fields.word(), .to = fields.word()};
      // Aseprite plays a direction that it does not know forwards.
      const int direction = fields.byte();
      if (direction <= 3) tag.direction = static_cast<FrameTag::Direction>(direction);
      tag.repeat = fields.word();
      fields.bytes(10);
      tag.name = fields.text();
      file_.tags.push_back(std::move(tag));
    }
  }

  void readSlice(AsepriteFields& fields) {
    const uint32_t count = fields.doubleWord();
    const uint32_t flags = fields.doubleWord();
    fields.doubleWord();
    fields.text();
    SliceKeys& keys = file_.slices.emplace_back();
    while (keys.size() < count) {
      countParts(1);
      SliceKey key{readCoordinate(fields), readSliceBox(fields)};
      if ((flags & 1) != 0) key.center = readSliceBox(fields);
      if ((flags & 2) != 0)
        key.pivot = {1.0 * readCoordinate(fields), 1.0 * readCoordinate(fields)};
      keys.push_back(key);
    }
  }

  void countParts(int count) {
    parts_ += count;
    if (parts_ <= limits_.maxNodes) return;
    throw limitError(
        Limit::Nodes,
        fmt::format("the Aseprite file has over {} parts, the limit (<limit>)", limits_.maxNodes));
  }

  const Limits& limits_;
  AsepriteFile file_;
  std::vector<size_t> openGroups_;
  int usualMs_ = 0;
  int64_t parts_ = 0;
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
