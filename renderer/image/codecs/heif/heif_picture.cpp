#include "renderer/image/codecs/heif/heif_picture.hpp"

#include <algorithm>
#include <cmath>

#include "protocol/base/error.hpp"

namespace offstage::renderer {
namespace {

PixelSize readHeifSize(BoxFields& fields, size_t width) {
  constexpr uint64_t kLongestSide = 1 << 20;  // Times the side of a grid, it still fits an int.
  const uint64_t across = fields.bigEndian(width);
  const uint64_t down = fields.bigEndian(width);
  if (std::min(across, down) == 0 || std::max(across, down) > kLongestSide) {
    refuseDamagedHeif("it has an impossible size");
  }
  return {static_cast<int>(across), static_cast<int>(down)};
}

PixelSize sizeOfTile(const HeifItem& item) {
  if (item.type == "iovl") refuseHeifFeature("pictures laid over each other");
  if (item.type != "hvc1" && item.type != "av01") {
    refuseHeifFeature("a picture of the type " + quote(item.type));
  }
  BoxFields ispe(findBox(item.properties, "ispe").value_or(""));
  ispe.versionWithoutFlags();
  return readHeifSize(ispe, 4);
}

TileGrid gridOf(const HeifItems& items, const HeifItem& item) {
  if (item.type != "grid") return {{&item}, 1, sizeOfTile(item), sizeOfTile(item)};
  const std::string data = item.data();
  BoxFields fields(data);
  const bool wide = (fields.bigEndian(2) & 1) != 0;
  const size_t rows = fields.byte() + 1;
  TileGrid grid{.columns = fields.byte() + 1};
  grid.size = readHeifSize(fields, wide ? 4 : 2);
  for (const uint32_t id : item.referencesOf("dimg")) grid.tiles.push_back(&items.at(id));
  if (grid.tiles.size() != rows * grid.columns) refuseDamagedHeif("its grid lacks tiles");
  grid.tileSize = sizeOfTile(*grid.tiles[0]);
  const auto matches = [&](const HeifItem* tile) { return sizeOfTile(*tile) == grid.tileSize; };
  const PixelSize coded = grid.codedSize();
  if (!std::ranges::all_of(grid.tiles, matches) || coded.width < grid.size.width ||
      coded.height < grid.size.height) {
    refuseDamagedHeif("its tiles do not fill its grid");
  }
  return grid;
}

// A `clap` gives a size, and the offset of its centre from the picture's, as four fractions.
void applyCrop(HeifPicture& picture, BoxFields clap) {
  const auto fraction = [&] {
    const auto above = static_cast<int32_t>(clap.bigEndian(4));
    return above / static_cast<double>(clap.bigEndian(4));
  };
  const PixelSize whole = uprightSize(sizeOf(picture.crop), picture.orientation);
  const double width = std::round(fraction());
  const double height = std::round(fraction());
  const double left = std::floor(fraction() + (whole.width - width) / 2);
  const double top = std::floor(fraction() + (whole.height - height) / 2);
  // Browsers ignore one that does not fit.
  const bool fits = width >= 1 && height >= 1 && left >= 0 && top >= 0 &&
                    left + width <= whole.width && top + height <= whole.height;
  if (!fits) return;
  const auto upright = PixelRect::fromSize(static_cast<int>(left), static_cast<int>(top),
                                           static_cast<int>(width), static_cast<int>(height));
  picture.crop =
      storedArea(upright, whole, picture.orientation).moved(picture.crop.left, picture.crop.top);
}

void applyTransforms(HeifPicture& picture, const HeifItem& item) {
  Orientation& now = picture.orientation;
  for (const IsoBox& property : item.properties) {
    BoxFields fields(property.data);
    if (property.type == "clap") applyCrop(picture, fields);
    if (property.type == "imir") {
      bool& flips = fields.byte() % 2 == 0 ? now.flipsY : now.flipsX;
      flips = !flips;
    }
    if (property.type != "irot") continue;
    // Anticlockwise.
    for (int turns = fields.byte() % 4; turns > 0; --turns) {
      now = {.swapsAxes = !now.swapsAxes, .flipsX = now.flipsY, .flipsY = !now.flipsX};
    }
  }
}

// Replaces only what the item has.
void takeColors(HeifPicture& picture, const HeifItem& item) {
  for (const IsoBox& property : item.properties) {
    if (property.type != "colr") continue;
    BoxFields fields(property.data);
    const std::string_view kind = fields.bytes(4);
    if (kind == "prof" || kind == "rICC") picture.profile = fields.rest();
    if (kind != "nclx") continue;
    const auto code = [&] { return static_cast<int>(fields.bigEndian(2)); };
    picture.codes = VideoCodes{code(), code(), code(), fields.byte() >= 0x80};
  }
  if (const auto mdcv = findBox(item.properties, "mdcv"); mdcv && mdcv->size() == 24) {
    picture.peakNits = static_cast<double>(BoxFields(mdcv->substr(16)).bigEndian(4)) / 10'000;
  }
  if (const auto clli = findBox(item.properties, "clli")) {
    const auto brightest = static_cast<double>(BoxFields(*clli).bigEndian(2));
    if (brightest > 0) picture.peakNits = brightest;
  }
}

// Phones also store depth, mattes and gain maps as auxiliary images.
bool isAlphaOf(const HeifItem& item, uint32_t id) {
  const std::string_view kind = findBox(item.properties, "auxC").value_or("");
  return (kind.find("urn:mpeg:mpegB:cicp:systems:auxiliary:alpha") != std::string_view::npos ||
          kind.find("urn:mpeg:hevc:2015:auxid:1") != std::string_view::npos) &&
         std::ranges::count(item.referencesOf("auxl"), id) > 0;
}

void takeAlpha(HeifPicture& picture, const HeifItems& items, uint32_t id) {
  for (const auto& [alphaId, item] : items.all()) {
    if (!isAlphaOf(item, id)) continue;
    picture.alpha = gridOf(items, item);
    if (picture.alpha->size != picture.color.size) refuseHeifFeature("alpha of another size");
    picture.isPremultiplied = std::ranges::count(items.at(id).referencesOf("prem"), alphaId) > 0;
    return;
  }
}

}  // namespace

HeifPicture readHeifPicture(const HeifItems& items) {
  constexpr size_t kLongestChain = 8;
  // An `iden` is another image with further transforms.
  std::vector<uint32_t> chain{items.primary()};
  while (items.at(chain.back()).type == "iden") {
    const std::vector<uint32_t> inputs = items.at(chain.back()).referencesOf("dimg");
    if (inputs.size() != 1 || chain.size() == kLongestChain) {
      refuseDamagedHeif("a derived image has no source");
    }
    chain.push_back(inputs[0]);
  }
  HeifPicture picture{.color = gridOf(items, items.at(chain.back()))};
  picture.crop = {0, 0, picture.color.size.width, picture.color.size.height};
  takeColors(picture, *picture.color.tiles[0]);
  std::ranges::reverse(chain);
  for (const auto id : chain) {
    applyTransforms(picture, items.at(id));
    takeColors(picture, items.at(id));
    takeAlpha(picture, items, id);
  }
  return picture;
}

size_t countHeifFrames(std::string_view file) {
  for (const std::string_view type : {"moov", "trak", "mdia", "minf", "stbl", "stsz"}) {
    file = findBox(boxesIn(file), type).value_or("");
  }
  constexpr size_t kBeforeCount = 8;
  if (file.size() < kBeforeCount + 4) return 1;
  return std::clamp<size_t>(BoxFields(file.substr(kBeforeCount)).bigEndian(4), 1, INT32_MAX);
}

}  // namespace offstage::renderer
