#include "renderer/tilemap/file/map_file.hpp"

namespace offstage::renderer {
namespace {

size_t bytesOfTilesets(const std::vector<TilesetUse>& tilesets) {
  size_t bytes = 0;
  for (const TilesetUse& use : tilesets) {
    bytes += sizeof(use) + use.source.size();
    if (use.embedded) bytes += sizeof(TilesetFile) + use.embedded->byteSize();
  }
  return bytes;
}

struct LayerBytes {
  size_t operator()(const MapLayer::Group& /*group*/) const { return 0; }
  size_t operator()(const TileCells& cells) const { return cells.byteSize(); }
  size_t operator()(const MapLayer::Picture& picture) const { return picture.image.source.size(); }
  size_t operator()(const MapLayer::Objects& objects) const {
    size_t bytes = objects.capacity() * sizeof(MapObject);
    for (const MapObject& object : objects) bytes += object.templateSource.size();
    return bytes;
  }
};

}  // namespace

size_t TilesetFile::byteSize() const {
  constexpr size_t kNodeBytes = 48;
  size_t bytes = image.source.size();
  for (const auto& [id, tile] : tiles) {
    bytes += kNodeBytes + sizeof(tile) + tile.image.source.size() +
             tile.frames.capacity() * sizeof(Frame);
  }
  return bytes;
}

size_t TemplateFile::byteSize() const {
  return bytesOfTilesets(tilesets) + object.templateSource.size();
}

size_t MapFile::byteSize() const {
  size_t bytes = bytesOfTilesets(tilesets);
  for (const MapLayer& layer : layers) {
    bytes += sizeof(layer) + layer.name.size() + layer.blendMode.size() +
             std::visit(LayerBytes{}, layer.content);
  }
  return bytes;
}

}  // namespace offstage::renderer
