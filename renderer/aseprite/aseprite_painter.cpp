#include "renderer/aseprite/aseprite_painter.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "protocol/base/blame.hpp"
#include "renderer/aseprite/file_fields.hpp"
#include "renderer/aseprite/layer_blend.hpp"
#include "renderer/image/color/color_profile.hpp"

namespace offstage::renderer {
namespace {

constexpr std::string_view kFlattening = "flattening layers";

AsepriteColor loadColor(const void* pixel) {
  AsepriteColor color;
  std::memcpy(color.data(), pixel, color.size());
  return color;
}

}  // namespace

StraightImage AsepritePainter::nextFrame() {
  OFFSTAGE_ASSERT(frame_ < file_.frames.size());
  for (const auto& [index, color] : file_.frames[frame_].newColors) palette_[index] = color;
  StraightImage canvas = paintLayers(0, file_.layers.size());
  if (!file_.colorProfile.empty()) {
    constexpr double kWorkOfProfile = 200'000;
    work_.charge(kWorkOfProfile + static_cast<double>(file_.colorProfile.size()), kFlattening);
    convertToSrgb(canvas, file_.colorProfile);
  }
  ++frame_;
  return canvas;
}

StraightImage AsepritePainter::paintLayers(size_t first, size_t end) {
  constexpr double kWorkPerLayer = 20;
  const auto pixels = static_cast<double>(file_.size.area());
  work_.charge(pixels + kWorkPerLayer * static_cast<double>(end - first), kFlattening);
  checkHeld(4 * pixels);
  heldBytes_ += 4 * pixels;
  StraightImage canvas(file_.size);
  const std::map<size_t, AsepriteCel>& cels = file_.frames[frame_].cels;
  for (const size_t index : paintingOrder(first, end)) {
    const AsepriteLayer& layer = file_.layers[index];
    if (layer.isGroup) {
      paintGroup(index, canvas);
      continue;
    }
    const AsepriteCel& cel = cels.at(index);
    inContext([&] { return fmt::format("layer {} of frame {}", quote(layer.name), frame_ + 1); },
              [&] { cel.tiles ? paintTiles(cel, layer, canvas) : paintCel(cel, layer, canvas); });
  }
  heldBytes_ -= 4 * pixels;
  return canvas;
}

// A z-index counts hidden layers too. Nothing goes under the background.
std::vector<size_t> AsepritePainter::paintingOrder(size_t first, size_t end) const {
  const std::map<size_t, AsepriteCel>& cels = file_.frames[frame_].cels;
  std::vector<std::tuple<bool, int, int, size_t>> ranks;
  int place = 0;
  for (size_t index = first; index < end; ++place) {
    const AsepriteLayer& layer = file_.layers[index];
    const auto cel = cels.find(index);
    const int zIndex = cel != cels.end() ? cel->second.zIndex : 0;
    if (layer.shown && (layer.isGroup ? file_.composesGroups : cel != cels.end())) {
      ranks.emplace_back(!layer.isBackground, place + zIndex, zIndex, index);
    }
    index = file_.composesGroups ? layer.end : index + 1;
  }
  std::ranges::sort(ranks);
  std::vector<size_t> order(ranks.size());
  std::ranges::transform(ranks, order.begin(), [](const auto& rank) { return std::get<3>(rank); });
  return order;
}

template <typename ColorAt>
void AsepritePainter::paintArea(const PixelRect& area, LayerBlend blend, int opacity,
                                StraightImage& canvas, const ColorAt& colorAt) {
  const PixelRect shown = area.intersected(canvas.bounds());
  if (shown.empty()) return;
  const double workPerPixel = blend == LayerBlend::Normal ? 2 : 10;
  work_.charge(workPerPixel * static_cast<double>(shown.area()), kFlattening);
  for (int y = shown.top; y < shown.bottom; ++y) {
    for (int x = shown.left; x < shown.right; ++x) {
      const AsepriteColor color = blendOver(loadColor(canvas.at(x, y)),
                                            colorAt(x - area.left, y - area.top), blend, opacity);
      std::memcpy(canvas.at(x, y), color.data(), color.size());
    }
  }
}

void AsepritePainter::paintGroup(size_t index, StraightImage& canvas) {
  const AsepriteLayer& group = file_.layers[index];
  const StraightImage members = paintLayers(index + 1, group.end);
  paintArea(members.bounds(), group.blend, group.opacity, canvas,
            [&](int x, int y) { return loadColor(members.at(x, y)); });
}

void AsepritePainter::paintCel(const AsepriteCel& cel, const AsepriteLayer& layer,
                               StraightImage& canvas) {
  if (cel.size.area() == 0) return;
  const std::string pixels =
      unpack(cel.data, cel.compressed, static_cast<double>(cel.size.area()), file_.pixelBytes);
  const size_t width = cel.size.width;
  paintArea(PixelRect::fromSize(cel.x, cel.y, cel.size.width, cel.size.height), layer.blend,
            multiplyLevels(cel.opacity, layer.opacity), canvas,
            [&](int x, int y) { return colorOf(pixels, y * width + x, layer); });
}

void AsepritePainter::paintTiles(const AsepriteCel& cel, const AsepriteLayer& layer,
                                 StraightImage& canvas) {
  if (cel.size.area() == 0) return;
  const std::string& pixels = tilePixels(layer.tileset);
  const AsepriteTileset& tileset = file_.tilesets.at(layer.tileset);
  const int width = tileset.tileSize.width;
  const int height = tileset.tileSize.height;
  const std::string cells = unpack(cel.data, true, static_cast<double>(cel.size.area()), 4);
  const TileBits& bits = *cel.tiles;
  const auto paintTile = [&](int left, int top, uint32_t cell) {
    const size_t number = (cell & bits.number) >> std::min(std::countr_zero(bits.number), 31);
    if (number >= tileset.count || (number == 0 && tileset.firstIsBlank)) return;
    const auto colorAt = [&](int x, int y) {
      if ((cell & bits.flipsX) != 0) x = width - 1 - x;
      if ((cell & bits.flipsY) != 0) y = height - 1 - y;
      if ((cell & bits.swapsAxes) != 0) std::swap(x, y);
      if (x >= width || y >= height) return AsepriteColor{};
      return colorOf(pixels, (number * height + y) * width + x, layer);
    };
    paintArea(PixelRect::fromSize(left, top, width, height), layer.blend,
              multiplyLevels(cel.opacity, layer.opacity), canvas, colorAt);
  };
  for (int row = 0; row < cel.size.height && cel.y + row * height < canvas.height; ++row) {
    AsepriteFields line(std::string_view(cells).substr(size_t{4} * row * cel.size.width));
    for (int at = 0; at < cel.size.width && cel.x + at * width < canvas.width; ++at) {
      paintTile(cel.x + at * width, cel.y + row * height, line.doubleWord());
    }
  }
}

AsepriteColor AsepritePainter::colorOf(std::string_view pixels, size_t index,
                                       const AsepriteLayer& layer) const {
  const auto* pixel = reinterpret_cast<const uint8_t*>(pixels.data()) + index * file_.pixelBytes;
  if (file_.pixelBytes == 4) return loadColor(pixel);
  if (file_.pixelBytes == 2) return {pixel[0], pixel[0], pixel[0], pixel[1]};
  return *pixel == file_.transparentIndex && !layer.isBackground ? AsepriteColor{}
                                                                 : palette_[*pixel];
}

std::string AsepritePainter::unpack(std::string_view data, bool compressed, double pixels,
                                    int pixelBytes) {
  constexpr double kBestRatioOfDeflate = 1032;
  const double bytes = pixels * pixelBytes;
  if (bytes > static_cast<double>(data.size()) * (compressed ? kBestRatioOfDeflate : 1)) {
    refuseDamagedAseprite("some pixels are missing");
  }
  checkHeld(bytes);
  work_.charge(2 * pixels + static_cast<double>(data.size()), kFlattening);
  const auto wanted = static_cast<size_t>(bytes);
  if (!compressed) return std::string(data.substr(0, wanted));
  std::string unpacked(wanted, 0);
  uLongf size = wanted;
  const int status = uncompress(reinterpret_cast<Bytef*>(unpacked.data()), &size,
                                reinterpret_cast<const Bytef*>(data.data()), data.size());
  if (status == Z_DATA_ERROR || size != wanted) refuseDamagedAseprite("some pixels are corrupt");
  return unpacked;
}

const std::string& AsepritePainter::tilePixels(uint32_t id) {
  if (const auto known = tilePixels_.find(id); known != tilePixels_.end()) return known->second;
  if (!file_.tilesets.contains(id)) refuseDamagedAseprite("its tileset is not there");
  const AsepriteTileset& tileset = file_.tilesets.at(id);
  if (tileset.data.empty()) {
    throw Error(ErrorCode::UnsupportedFormat,
                "its tileset is in another file; embed it, or convert the layer to a plain one");
  }
  const double pixels = static_cast<double>(tileset.tileSize.area()) * tileset.count;
  std::string unpacked = unpack(tileset.data, true, pixels, file_.pixelBytes);
  heldBytes_ += static_cast<double>(unpacked.size());
  return tilePixels_[id] = std::move(unpacked);
}

void AsepritePainter::checkHeld(double moreBytes) const {
  if (heldBytes_ + moreBytes <= static_cast<double>(limits_.maxTextureBytes)) return;
  throw limitError(Limit::TextureBytes,
                   fmt::format("its layers take over {} bytes, which is the limit (<limit>)",
                               limits_.maxTextureBytes));
}

}  // namespace offstage::renderer
