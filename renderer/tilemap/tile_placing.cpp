#include "renderer/tilemap/tile_placing.hpp"

namespace offstage::renderer {
namespace {

Size realSize(PixelSize size) { return {1.0 * size.width, 1.0 * size.height}; }

// Puts a picture in a box of `size` at the origin, turned as its gid says.
Affine pictureToBox(const MapGrid& grid, const TilesetFile& tileset, const TilePicture& picture,
                    Size size, uint32_t gid) {
  const Size own = realSize(picture.size());
  Vec2 scale{size.width / own.width, size.height / own.height};
  if (tileset.keepsAspect) scale.x = scale.y = std::min(scale.x, scale.y);
  Vec2 center{size.width / 2 + tileset.offset.x * scale.x,
              size.height / 2 + tileset.offset.y * scale.y};
  const auto has = [&](uint32_t bit) { return (gid & bit) != 0; };
  Affine turn = Affine::scaling(has(kGidFlipsX) ? -1 : 1, has(kGidFlipsY) ? -1 : 1);
  if (grid.kind == MapGrid::Kind::Hexagonal) {
    turn = Affine::rotation((has(kGidSwapsAxes) ? 60 : 0) + (has(kGidTurns120) ? 120 : 0)) * turn;
  } else if (has(kGidSwapsAxes)) {
    turn = turn * Affine{0, 1, 1, 0, 0, 0};
    // A tile that is not square keeps its bottom left corner.
    const double shift = (size.height - size.width) / 2;
    center = center + Vec2{shift, shift};
  }
  return Affine::translation(center) * turn * Affine::scaling(scale.x, scale.y) *
         Affine::translation({-own.width / 2, -own.height / 2});
}

}  // namespace

Stamp stampOfCell(const MapFile& map, const MapLayer& layer, const MapTile& tile, uint32_t gid,
                  double time) {
  TilePicture* picture = tile.pictureAt(time);
  if (picture == nullptr || tile.still == nullptr) return {};
  const PixelSize size = tile.tileset->takesCellSize ? map.grid.cell : tile.still->size();
  const Affine toMap = Affine::translation(layer.offset - Vec2{0, 1.0 * size.height}) *
                       pictureToBox(map.grid, *tile.tileset, *picture, realSize(size), gid);
  Stamp stamp(*picture, toMap, layer.tint);
  const bool fillsSquareCell = map.grid.kind == MapGrid::Kind::Orthogonal && size == map.grid.cell;
  stamp.sharpAlpha = toMap.keepsAxes() && !fillsSquareCell;
  return stamp;
}

Stamp stampOfObject(const MapFile& map, const MapLayer& layer, const MapTile& tile,
                    const MapObject& object, double time) {
  TilePicture* picture = tile.pictureAt(time);
  if (picture == nullptr || tile.still == nullptr) return {};
  const Size own = realSize(tile.still->size());
  const Size size{object.size.width != 0 ? object.size.width : own.width,
                  object.size.height != 0 ? object.size.height : own.height};
  const Vec2 anchor = tile.tileset->objectAnchor.value_or(
      Vec2{map.grid.kind == MapGrid::Kind::Isometric ? 0.5 : 0, 1});
  const Affine toMap = Affine::translation(layer.offset + map.grid.placeOfObject(object.position)) *
                       Affine::rotation(object.rotation.value_or(0)) *
                       Affine::translation({-anchor.x * size.width, -anchor.y * size.height}) *
                       pictureToBox(map.grid, *tile.tileset, *picture, size, object.gid);
  return {*picture, toMap, layer.tint.faded(std::clamp(object.opacity.value_or(1), 0.0, 1.0))};
}

Stamp stampOfImageLayer(const MapFile& map, const MapLayer& layer, const MapTile& image) {
  if (image.still == nullptr) return {};
  const auto& fields = std::get<MapLayer::Picture>(layer.content);
  Stamp stamp(*image.still, Affine::translation(layer.offset), layer.tint);
  const PixelRect& across = fields.repeatsX ? map.box : stamp.bounds;
  const PixelRect& down = fields.repeatsY ? map.box : stamp.bounds;
  stamp.repeatOver({across.left, down.top, across.right, down.bottom});
  stamp.sharpAlpha = false;
  return stamp;
}

}  // namespace offstage::renderer
