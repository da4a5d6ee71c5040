#include "renderer/image/ops/copy_area.hpp"
#include "renderer/reuse/frame_bands.hpp"
#include "renderer/support/stopwatch.hpp"

namespace offstage::renderer {
namespace {

// Cutting a plan costs more than it saves unless this much of the frame is left out.
constexpr double kLeastReusedShare = 1.0 / 16;

// A frame of which only the tiles that no kept band has are drawn.
class UnseenTiles final : public BandSource {
 public:
  UnseenTiles(const PlannedFrame& planned, ReuseCaches& caches)
      : BandSource(sizeOf(planned.bounds())),
        planned_(planned),
        caches_(caches),
        unseen_(planned.bounds()) {
    OFFSTAGE_ASSERT(bandRows() % kTileSize.height == 0);
    Stopwatch stopwatch;
    const TileKeys keys = keysOfTiles(planned.frame, planned.plan, ++caches.framesSeen);
    for (int index = 0; index < bandCount(); ++index) {
      bands_.push_back(lookUp(keys[kFrameTexture], boundsOfBand(index)));
    }
    if (1 - unseen_.share() < kLeastReusedShare) forgetFound();
    planned.stats.reusedPixels += reusedPixels_;
    if (!unseen_.empty()) draw(caches.layers.find(planned.frame, planned.plan, keys));
    planned.stats.ms.draw += stopwatch.lap();
  }

  std::shared_ptr<const Band> band(int index) override {
    BandParts& parts = bands_.at(index);
    if (parts.whole) return parts.whole;
    return caches_.bands.add(parts.place, assemble(parts, boundsOfBand(index)), parts.columnKeys);
  }

  LastingCache<CompressedBand>* compressedBands() override { return &caches_.compressed; }

 private:
  struct FoundColumns {
    PixelRect bounds;
    std::shared_ptr<const Band> band;
  };
  struct BandParts {
    Digest place;
    std::vector<Digest> columnKeys;
    std::shared_ptr<const Band> whole;
    std::vector<FoundColumns> found;
  };

  BandParts lookUp(const TileGrid<Digest>& keys, const PixelRect& bounds) {
    static_assert(Band::kColumnWidth == kTileSize.width);
    BandParts parts{digestOf(size(), bounds)};
    parts.columnKeys.resize((bounds.width() - 1) / Band::kColumnWidth + 1);
    keys.forEach(bounds, [&](const Digest& key, const PixelRect& tile) {
      Digest& column = parts.columnKeys[tile.left / Band::kColumnWidth];
      column = tile.top == bounds.top ? key : digestOf(column, key);
    });
    parts.whole = caches_.bands.find(parts.place, parts.columnKeys);
    if (parts.whole) {
      reusedPixels_ += sizeOf(bounds).area();
    } else {
      findColumns(parts, bounds);
    }
    return parts;
  }

  void findColumns(BandParts& parts, const PixelRect& bounds) {
    const auto recent = caches_.bands.recentAt(parts.place);
    std::vector<PixelRect> unseen;
    int reusedWidth = 0;
    for (int i = 0; i < std::ssize(parts.columnKeys); ++i) {
      const PixelRect column = bounds.intersected(PixelRect::fromSize(
          i * Band::kColumnWidth, bounds.top, Band::kColumnWidth, bounds.height()));
      const auto band = std::ranges::find(recent, parts.columnKeys[i],
                                          [&](const auto& kept) { return kept->columnKeys[i]; });
      if (band == recent.end()) {
        unseen.push_back(column);
        continue;
      }
      reusedWidth += column.width();
      FoundColumns* last = parts.found.empty() ? nullptr : &parts.found.back();
      if (last != nullptr && last->band == *band && last->bounds.right == column.left) {
        last->bounds.right = column.right;
      } else {
        parts.found.push_back({column, *band});
      }
    }
    // That device draws a few columns sooner than a band can be pieced together from cold memory.
    if (planned_.device.info().kind == DeviceKind::Simd && 2 * reusedWidth < bounds.width()) {
      parts.found.clear();
      return unseen_.add(bounds);
    }
    for (const PixelRect& column : unseen) unseen_.add(column);
    reusedPixels_ += int64_t{reusedWidth} * bounds.height();
  }

  void forgetFound() {
    for (BandParts& parts : bands_) {
      parts.whole.reset();
      parts.found.clear();
    }
    unseen_.add(planned_.bounds());
    reusedPixels_ = 0;
  }

  void draw(KnownLayers layers) {
    if (reusedPixels_ == 0 && layers.pixels.empty()) {
      return drawAndKeep(planned_.frame, planned_.plan, layers.worthKeeping);
    }
    part_ = partOfPlan(planned_.frame, planned_.plan, unseen_, layers);
    countGeometry(part_.frame, part_.plan);
    std::erase_if(layers.worthKeeping, [&](const auto& layer) {
      const TileSet& drawn = part_.drawn[layer.first];
      return drawn.share() < 1 || drawn.extent() != part_.frame.textures[layer.first].bounds;
    });
    drawAndKeep(part_.frame, part_.plan, layers.worthKeeping);
  }

  void drawAndKeep(const Frame& frame, const Plan& plan, const std::map<TextureId, Digest>& keys) {
    Device::Copies copies;
    for (const auto& [layer, key] : keys) copies[layer] = {};
    planned_.device.draw(frame, plan, &copies);
    for (auto& [layer, pixels] : copies) caches_.layers.keep(keys.at(layer), std::move(pixels));
  }

  StraightImage assemble(const BandParts& parts, const PixelRect& bounds) const {
    if (parts.found.empty()) return readDrawn(planned_, bounds);
    // Copying one band whole is quicker than clearing a new one first.
    const std::shared_ptr<const Band>& base = parts.found.front().band;
    StraightImage pixels = base->pixels;
    for (const auto& [columns, band] : parts.found) {
      if (band == base) continue;
      const PixelRect area = columns.moved(0, -bounds.top);
      copyArea(band->pixels, area, pixels, area.left, area.top);
    }
    std::vector<PixelRect> drawn;
    unseen_.cut(bounds, drawn);
    for (const PixelRect& area : drawn) {
      const StraightImage read = readDrawn(planned_, area);
      copyArea(read, read.bounds(), pixels, area.left, area.top - bounds.top);
    }
    return pixels;
  }

  PlannedFrame planned_;
  ReuseCaches& caches_;
  TileSet unseen_;
  PlanPart part_;  // The device reads it until the last band.
  std::vector<BandParts> bands_;
  int64_t reusedPixels_ = 0;
};

}  // namespace

std::unique_ptr<BandSource> drawUnseenTiles(const PlannedFrame& planned, ReuseCaches& caches) {
  return std::make_unique<UnseenTiles>(planned, caches);
}

}  // namespace offstage::renderer
