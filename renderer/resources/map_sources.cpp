#include "renderer/resources/map_sources.hpp"

#include "protocol/base/blame.hpp"
#include "protocol/model/document.hpp"
#include "renderer/record/recorder.hpp"
#include "renderer/resources/images/load_timer.hpp"

namespace offstage::renderer {

const MapSources::Entry& MapSources::find(const protocol::TileMap& fields, Place place) {
  Digest key = digestOf(digestOfBytes(fields.src), fields.layers.has_value());
  if (fields.layers) {
    for (const std::string_view name : *fields.layers) key = digestOf(key, digestOfBytes(name));
  }
  if (const auto known = entries_.find(key); known != entries_.end()) return known->second;
  const LoadTimer timer(ms_);
  const double workBefore = work_.repeatedWork();
  Entry entry = blame(place, "src", [&] { return open(fields, place); });
  work_.markUnrepeated(work_.repeatedWork() - workBefore);
  return entries_.emplace(key, std::move(entry)).first->second;
}

MapSources::Entry MapSources::open(const protocol::TileMap& fields, Place place) {
  constexpr double kWorkPerLayer = 20;
  if (fields.src.starts_with(protocol::kTextureScheme)) {
    throw Error(ErrorCode::InvalidValue, quote(fields.src) + " is no map; an \"image\" draws it");
  }
  const Asset& asset = *images_.assets().load(fields.src);
  std::shared_ptr<const MapFile>& file = files_[asset.digest];
  if (!file) file = library_.map(asset, work_);
  work_.charge(kWorkPerLayer * static_cast<double>(file->layers.size()), "reading maps");
  std::optional<std::vector<bool>> named;
  if (fields.layers) {
    named = blame(place, "layers", [&] { return layersNamed(*file, *fields.layers); });
  }
  Entry entry{asset.name};
  // The map opens all its images as it is made, and so never calls this later.
  const auto openImage = [&](const AssetPtr& image) { return sheetOf(image, entry); };
  const MapOpener opener{fields.src, images_.assets(), library_, work_, openImage};
  const auto link = [&] {
    entry.map = std::make_unique<OpenMap>(file, named, opener);
    checkTextureBytes(pixelBytes_ += entry.map->pixelBytes(), images_.library().limits());
  };
  namingAsset(asset, link, "map");
  return entry;
}

MapSheet::Source MapSources::sheetOf(const AssetPtr& file, Entry& entry) {
  const SourceImage source = images_.sourceOfFile(file);
  if (source.lacksLastBytes || !source.leftOut.empty()) entry.images.push_back(source);
  if (!source.vectorWork) {
    return {source.digest, source.size,
            [this, file] { return images_.library().pixels(*file, false); }};
  }
  const PixelSize size = source.bitmapSize();
  const Rect whole = toRect(source.size);
  checkTextureBytes(4 * size.area(), images_.library().limits());
  work_.charge(source.workToResample(whole, size), "drawing SVG files");
  return {source.digest, size, [source, whole, size] {
            return std::make_shared<const PremultipliedImage>(source.resample(whole, size));
          }};
}

}  // namespace offstage::renderer
