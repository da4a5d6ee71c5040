#include <algorithm>
#include <atomic>
#include <cstring>
#include <future>
#include <thread>
#include <utility>

#include "renderer/image/codecs/heif/heif_picture.hpp"
#include "renderer/image/codecs/heif/tile_decoders.hpp"

namespace offstage::renderer {
namespace {

// A phone's photo takes most of a second on one core, so it borrows others that may be idle.
int threadsToDecode(double pixels) {
  constexpr double kPixelsWorthAThread = 500'000;
  constexpr unsigned kMostThreads = 4;
  const double cores = std::clamp(std::thread::hardware_concurrency(), 1U, kMostThreads);
  return static_cast<int>(std::clamp(pixels / kPixelsWorthAThread, 1.0, cores));
}

// Its area is where the tile lies in the grid.
Planes decodeTile(const TileGrid& grid, int column, int row, const TileOptions& options) {
  const HeifItem& item = *grid.tiles.at(size_t{1} * row * grid.columns + column);
  Planes tile = item.type == "av01" ? decodeAv1Tile(item, options) : decodeHevcTile(item, options);
  const auto [width, height] = grid.tileSize;
  if (!tile.area.contains({0, 0, width, height})) {
    refuseDamagedHeif("a picture is smaller than its header says");
  }
  if ((tile.format.halvesX && width % 2 != 0 && column > 0) ||
      (tile.format.halvesY && height % 2 != 0 && row > 0)) {
    refuseHeifFeature("tiles that meet inside a sample of colour");
  }
  tile.area = PixelRect::fromSize(column * width, row * height, width, height);
  return tile;
}

Planes emptyPlanesLike(const Planes& tile, const PixelRect& area) {
  Planes planes{area, tile.format, tile.codes};
  std::array<size_t, 4> starts{};
  for (int i = 0; i < planes.format.planes; ++i) {
    const PixelRect samples = planes.format.samplesOf(i, area);
    planes.strides[i] = ptrdiff_t{samples.width()} * planes.format.bytesPerSample();
    starts[i + 1] = starts[i] + planes.strides[i] * samples.height();
  }
  const auto bytes = std::make_shared_for_overwrite<uint8_t[]>(starts[planes.format.planes]);
  for (int i = 0; i < planes.format.planes; ++i) planes.rows[i] = bytes.get() + starts[i];
  planes.owner = bytes;
  return planes;
}

void copyTile(const Planes& tile, const Planes& to) {
  if (tile.format != to.format) refuseDamagedHeif("its tiles differ in format");
  for (int i = 0; i < tile.format.planes; ++i) {
    const PixelRect samples = tile.format.samplesOf(i, tile.area);
    for (int y = samples.top; y < samples.bottom; ++y) {
      std::memcpy(to.at(i, samples.left, y), tile.at(i, samples.left, y),
                  size_t{1} * samples.width() * tile.format.bytesPerSample());
    }
  }
}

}  // namespace

Planes decodeTiles(const TileGrid& grid, const PixelRect& area, bool rough) {
  const int width = grid.tileSize.width;
  const int height = grid.tileSize.height;
  const PixelRect cells{area.left / width, area.top / height, (area.right - 1) / width + 1,
                        (area.bottom - 1) / height + 1};
  const int count = cells.width() * cells.height();
  const int threads = threadsToDecode(cells.area() * width * height);
  const TileOptions options{grid.tileSize, rough, count == 1 ? threads : 1};
  const auto decodeCell = [&](int index) {
    return decodeTile(grid, cells.left + index % cells.width(), cells.top + index / cells.width(),
                      options);
  };
  Planes first = decodeCell(0);
  if (count == 1) return first;

  Planes joined = emptyPlanesLike(
      first, {cells.left * width, cells.top * height, cells.right * width, cells.bottom * height});
  copyTile(std::exchange(first, {}), joined);
  std::atomic<int> next = 1;
  const auto decodeRest = [&] {
    for (int index = next++; index < count; index = next++) copyTile(decodeCell(index), joined);
  };
  // If no thread can be started, get() does the work.
  std::vector<std::future<void>> others(threads - 1);
  for (std::future<void>& other : others) other = std::async(decodeRest);
  decodeRest();
  for (std::future<void>& other : others) other.get();
  return joined;
}

}  // namespace offstage::renderer
