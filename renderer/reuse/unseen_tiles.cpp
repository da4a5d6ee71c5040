#include "renderer/image/ops/copy_area.hpp"
#include "renderer/queue/geometry_writer.hpp"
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
    if (!parts.whole) {
      StraightImage pixels = assemble(parts, boundsOfBand(index));
      parts.whole = caches_.bands.keep(parts.place, {{std::move(pixels), parts.key}, parts.tiles});
      parts.found.clear();
    }
    return parts.whole;
  }

  LastingCache<CompressedBand>* compressedBands() override { return &caches_.compressed; }

 private:
  struct FoundTiles {
    PixelRect bounds;
    std::shared_ptr<const Band> band;
  };
  struct BandParts {
    std::vector<Digest> tiles;
    Digest key;
    Digest place;
    std::shared_ptr<const Band> whole;
    std::vector<FoundTiles> found;
  };

  BandParts lookUp(const TileGrid<Digest>& keys, const PixelRect& bounds) {
    BandParts parts;
    keys.forEach(bounds,
                 [&](const Digest& key, const PixelRect& /*tile*/) { parts.tiles.push_back(key); });
    parts.key = digestOfVector(parts.tiles);
    parts.place = digestOf(size(), bounds);
    parts.whole = caches_.bands.find(parts.place, parts.key);
    if (parts.whole) {
      reusedPixels_ += sizeOf(bounds).area();
      return parts;
    }
    const auto recent = caches_.bands.recentAt(parts.place);
    size_t next = 0;
    keys.forEach(bounds, [&](const Digest& key, const PixelRect& tile) {
      const size_t index = next++;
      const auto found =
          std::ranges::find(recent, key, [&](const auto& kept) { return kept->tiles[index]; });
      if (found == recent.end()) return unseen_.add(tile);
      const std::shared_ptr<const KeptBand>& band = *found;
      reusedPixels_ += sizeOf(tile).area();
      FoundTiles* last = parts.found.empty() ? nullptr : &parts.found.back();
      if (last && last->band == band && last->bounds.right == tile.left &&
          last->bounds.top == tile.top) {
        last->bounds.right = tile.right;
      } else {
        parts.found.push_back({tile, band});
      }
    });
    return parts;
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
    PlanPart part = partOfPlan(planned_.frame, planned_.plan, unseen_, layers);
    writeGeometry(part.frame, part.plan);
    std::erase_if(layers.worthKeeping, [&](const auto& layer) {
      const TileSet& drawn = part.drawn[layer.first];
      return drawn.share() < 1 || drawn.extent() != part.frame.textures[layer.first].bounds;
    });
    drawAndKeep(part.frame, part.plan, layers.worthKeeping);
  }

  void drawAndKeep(const Frame& frame, const Plan& plan, const std::map<TextureId, Digest>& keys) {
    Device::Copies copies;
    for (const auto& [layer, key] : keys) copies[layer] = {};
    planned_.device.draw(frame, plan, &copies);
    for (auto& [layer, pixels] : copies) caches_.layers.keep(keys.at(layer), std::move(pixels));
  }

  StraightImage assemble(const BandParts& parts, const PixelRect& bounds) const {
    if (parts.found.empty()) return readDrawn(planned_, bounds);
    StraightImage pixels(sizeOf(bounds));
    for (const auto& [tiles, band] : parts.found) {
      const PixelRect area = tiles.moved(0, -bounds.top);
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
  std::vector<BandParts> bands_;
  int64_t reusedPixels_ = 0;
};

}  // namespace

std::unique_ptr<BandSource> drawUnseenTiles(const PlannedFrame& planned, ReuseCaches& caches) {
  return std::make_unique<UnseenTiles>(planned, caches);
}

}  // namespace offstage::renderer
