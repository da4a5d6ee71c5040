#include "renderer/tilemap/map_tiles.hpp"

#include <filesystem>

#include "protocol/base/blame.hpp"
#include "renderer/assets/data_uri.hpp"

namespace offstage::renderer {
namespace {

constexpr double kWorkToOpenFile = 2000;
constexpr double kWorkToFindTile = 50;

// A name inside the file `owner`, as the map would write it. One that is not relative stays as it
// is, for the loader to refuse.
std::string pathFromMap(std::string owner, std::string name) {
  if (isDataUri(name) || isDataUri(owner)) return name;
  for (std::string* path : {&owner, &name}) std::ranges::replace(*path, '\\', '/');
  if (name.find(':') < name.find('/')) return name;
  return std::filesystem::path(owner).parent_path() / name;
}

// Empty if the image has no such tile. As in Tiled, its size counts, and not the "columns".
PixelRect partOfSheet(const TilesetFile& tileset, const PixelRect& sheet, uint32_t id) {
  const auto [width, height] = tileset.tileSize;
  const int across = width + tileset.spacing;
  const int down = height + tileset.spacing;
  const int64_t columns = std::max(0, sheet.right - tileset.margin + tileset.spacing) / across;
  const int64_t rows = std::max(0, sheet.bottom - tileset.margin + tileset.spacing) / down;
  if (id >= columns * rows) return {};
  return PixelRect::fromSize(tileset.margin + static_cast<int>(id % columns) * across,
                             tileset.margin + static_cast<int>(id / columns) * down, width, height);
}

const TilesetFile::Tile& entryOf(const TilesetFile& tileset, uint32_t id) {
  static const TilesetFile::Tile kPlain;
  const auto found = tileset.tiles.find(id);
  return found != tileset.tiles.end() ? found->second : kPlain;
}

}  // namespace

TilePicture* MapTile::pictureAt(double seconds) const {
  // A frame's time is a quotient, which can fall just short of the millisecond that it means.
  constexpr double kSlack = 1e-4;
  if (frames.empty()) return still;
  const double length = frames.back().end;
  double time = std::fmod(1000 * seconds + kSlack, length);
  if (time < 0 && std::isfinite(length)) time += length;
  return std::ranges::upper_bound(frames.begin(), frames.end() - 1, time, {}, &Frame::end)->picture;
}

void MapTiles::expect(const std::string& path) {
  if (!path.empty()) opener_.assets.expectBeside(opener_.src, path);
}

const TemplateFile& MapTiles::objectTemplate(const std::string& path) {
  std::shared_ptr<const TemplateFile>& file = templates_[path];
  if (!file) {
    opener_.work.charge(kWorkToOpenFile, "reading maps");
    file =
        opener_.library.objectTemplate(*opener_.assets.loadBeside(opener_.src, path), opener_.work);
  }
  return *file;
}

const MapTile& MapTiles::want(const std::vector<TilesetUse>& tilesets, const std::string& owner,
                              uint32_t gid) {
  gid &= kGidTileBits;
  const auto after = std::ranges::upper_bound(tilesets, gid, {}, &TilesetUse::firstGid);
  if (after == tilesets.begin() || gid == 0) return unknown_;
  const TilesetUse& use = *std::prev(after);
  Tileset*& tileset = uses_[&use];
  if (tileset == nullptr) {
    tilesets_.push_back({use.embedded ? owner : pathFromMap(owner, use.source), use.embedded});
    tileset = &tilesets_.back();
    if (!use.embedded) expect(tileset->owner);
  }
  return tileset->tiles[gid - use.firstGid];
}

const MapTile& MapTiles::want(const MapImage& image) {
  expect(image.source);
  return wholeImages_.emplace_back(&image, MapTile{}).second;
}

void MapTiles::load() {
  for (Tileset& tileset : tilesets_) {
    if (!tileset.file) {
      opener_.work.charge(kWorkToOpenFile, "reading maps");
      const Asset& file = *opener_.assets.loadBeside(opener_.src, tileset.owner);
      tileset.file = opener_.library.tileset(file, opener_.work);
    }
    expectImagesOf(tileset);
  }
  for (Tileset& tileset : tilesets_) {
    for (auto& [id, tile] : tileset.tiles) loadTile(tileset, id, tile);
  }
  for (auto& [image, tile] : wholeImages_) {
    MapSheet& sheet = sheetOf(*image, "");
    tile.still = addPicture(sheet, sheet.bounds());
  }
}

void MapTiles::expectImagesOf(const Tileset& tileset) {
  const TilesetFile& file = *tileset.file;
  const auto expectImage = [&](const MapImage& image) {
    if (image.source.empty() || isDataUri(image.source)) return;
    opener_.work.charge(kWorkToOpenFile, "reading maps");
    expect(pathFromMap(tileset.owner, image.source));
  };
  if (!file.image.source.empty()) return expectImage(file.image);
  for (const auto& wanted : tileset.tiles) {
    const TilesetFile::Tile& entry = entryOf(file, wanted.first);
    expectImage(entry.image);
    for (const TilesetFile::Frame& frame : entry.frames)
      expectImage(entryOf(file, frame.tile).image);
  }
}

void MapTiles::loadTile(Tileset& tileset, uint32_t id, MapTile& tile) {
  tile.tileset = tileset.file.get();
  tile.still = pictureOf(tileset, id);
  double end = 0;
  for (const TilesetFile::Frame& frame : entryOf(*tileset.file, id).frames) {
    // As in Tiled, a frame with no duration is the last.
    end = frame.milliseconds > 0 ? end + frame.milliseconds : HUGE_VAL;
    tile.frames.push_back({pictureOf(tileset, frame.tile), end});
    animates_ = true;
    if (frame.milliseconds == 0) break;
  }
}

TilePicture* MapTiles::pictureOf(Tileset& tileset, uint32_t id) {
  opener_.work.charge(kWorkToFindTile, "reading maps");
  const auto [known, isNew] = tileset.pictures.try_emplace(id);
  if (!isNew) return known->second;
  const TilesetFile& file = *tileset.file;
  const TilesetFile::Tile& entry = entryOf(file, id);
  if (!file.image.source.empty()) {
    MapSheet& sheet = sheetOf(file.image, tileset.owner);
    known->second = addPicture(sheet, partOfSheet(file, sheet.bounds(), id));
  } else if (!entry.image.source.empty()) {
    MapSheet& sheet = sheetOf(entry.image, tileset.owner);
    known->second = addPicture(sheet, entry.part.value_or(sheet.bounds()));
  }
  return known->second;
}

TilePicture* MapTiles::addPicture(MapSheet& sheet, const PixelRect& part) {
  const PixelRect inside = part.intersected(sheet.bounds());
  if (inside.empty()) return nullptr;
  opener_.work.charge(inside.area() / 2, "shrinking tiles");
  pixelBytes_ += 2 * sizeOf(inside).area();
  return &pictures_.emplace_back(sheet, inside);
}

MapSheet& MapTiles::sheetOf(const MapImage& image, const std::string& owner) {
  MapSheet*& known = images_[&image];
  if (known != nullptr) return *known;
  const AssetPtr& file = opener_.assets.loadBeside(opener_.src, pathFromMap(owner, image.source));
  MapSheet sheet(opener_.openImage(file), image.transparent);
  const Digest digest = sheet.digest();
  const auto [entry, isNew] = sheets_.try_emplace(digest, std::move(sheet));
  if (isNew) pixelBytes_ += 4 * sizeOf(entry->second.bounds()).area();
  return *(known = &entry->second);
}

}  // namespace offstage::renderer
