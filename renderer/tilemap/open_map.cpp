#include "renderer/tilemap/open_map.hpp"

#include <fmt/core.h>

#include <set>

#include "protocol/base/error.hpp"
#include "protocol/base/spelling.hpp"
#include "renderer/support/message_parts.hpp"
#include "renderer/tilemap/tile_placing.hpp"

namespace offstage::renderer {
namespace {

constexpr double kWorkToPlaceTile = 60;

// A layer that is named is drawn even if the map hides it.
std::vector<bool> shownLayers(const MapFile& map, const std::optional<std::vector<bool>>& named) {
  std::vector<bool> shown;
  for (const MapLayer& layer : map.layers) {
    const bool inShownGroup = layer.group ? shown[*layer.group] : !named;
    shown.push_back((named && (*named)[shown.size()]) || (inShownGroup && layer.visible));
  }
  return shown;
}

MapObject withTemplate(MapObject object, const MapObject& base) {
  if (object.gid == 0) object.gid = base.gid;
  if (object.size.width <= 0 || object.size.height <= 0) object.size = base.size;
  if (!object.rotation) object.rotation = base.rotation;
  if (!object.opacity) object.opacity = base.opacity;
  if (!object.visible) object.visible = base.visible;
  object.isText |= base.isText;
  return object;
}

bool lacksPicture(const MapTile& tile) {
  return tile.still == nullptr ||
         std::ranges::count(tile.frames, nullptr, &MapTile::Frame::picture) > 0;
}

[[noreturn]] void refuseLayerName(const MapFile& map, std::string_view name) {
  constexpr size_t kMostListed = 8;
  std::vector<std::string_view> names;
  names.reserve(map.layers.size());
  for (const MapLayer& layer : map.layers) names.push_back(layer.name);
  const std::string list = names.empty() ? "" : "; it has " + quoteSome(names, kMostListed);
  const std::string_view nearest = nearestName(name, names);
  throw Error(ErrorCode::AssetNotFound, "the map has no layer " + quote(name) +
                                            (nearest.empty() ? list : didYouMean(nearest)));
}

}  // namespace

std::vector<bool> layersNamed(const MapFile& map, std::span<const std::string_view> names) {
  const std::set<std::string_view> wanted(names.begin(), names.end());
  std::set<std::string_view> found;
  std::vector<bool> named;
  for (const MapLayer& layer : map.layers) {
    named.push_back(wanted.contains(layer.name));
    if (named.back()) found.insert(layer.name);
  }
  for (const std::string_view name : names) {
    if (!found.contains(name)) refuseLayerName(map, name);
  }
  return named;
}

OpenMap::OpenMap(std::shared_ptr<const MapFile> file, const std::optional<std::vector<bool>>& named,
                 const MapOpener& opener)
    : file_(std::move(file)),
      work_(opener.work),
      tiles_(opener),
      background_(named ? Color{} : file_->background) {
  const std::vector<bool> shown = shownLayers(*file_, named);
  for (size_t i = 0; i < shown.size(); ++i) {
    const MapLayer& layer = file_->layers[i];
    if (shown[i] && layer.tint.a > 0) addLayer(layer, named && (*named)[i]);
  }
  tiles_.load();
  for (const Layer& layer : layers_) noteMissingTiles(layer);
}

void OpenMap::addLayer(const MapLayer& fields, bool isNamed) {
  Layer layer{&fields};
  if (const auto* cells = std::get_if<TileCells>(&fields.content)) {
    work_.charge(kWorkToPlaceTile * static_cast<double>(cells->gids().size()), "reading maps");
    for (const uint32_t gid : cells->gids()) {
      layer.tiles.push_back(&tiles_.want(file_->tilesets, "", gid));
    }
  } else if (const auto* objects = std::get_if<MapLayer::Objects>(&fields.content)) {
    addObjects(*objects, isNamed, layer);
  } else if (const auto* picture = std::get_if<MapLayer::Picture>(&fields.content)) {
    if (!picture->image.source.empty()) layer.tiles.push_back(&tiles_.want(picture->image));
  }
  if (layer.tiles.empty()) return;
  if (!fields.blendMode.empty() && fields.blendMode != "normal") {
    note(fields, "is drawn without its blend mode " + quote(fields.blendMode));
  }
  layers_.push_back(std::move(layer));
}

void OpenMap::addObjects(const MapLayer::Objects& objects, bool isNamed, Layer& layer) {
  work_.charge(kWorkToPlaceTile * static_cast<double>(objects.size()), "reading maps");
  std::set<std::string_view> templates;
  for (const MapObject& object : objects) {
    if (templates.insert(object.templateSource).second) tiles_.expect(object.templateSource);
  }
  bool hasText = false;
  bool hasShapes = false;
  for (const MapObject& own : objects) {
    if (!own.visible.value_or(true)) continue;
    const TemplateFile* base =
        own.templateSource.empty() ? nullptr : &tiles_.objectTemplate(own.templateSource);
    MapObject object = base != nullptr ? withTemplate(own, base->object) : own;
    if (!object.visible.value_or(true)) continue;
    if (object.gid == 0) {
      (object.isText ? hasText : hasShapes) = true;
      continue;
    }
    // A template's gid counts in its own tilesets.
    layer.tiles.push_back(base != nullptr && own.gid == 0
                              ? &tiles_.want(base->tilesets, own.templateSource, object.gid)
                              : &tiles_.want(file_->tilesets, "", object.gid));
    layer.objects.push_back(std::move(object));
  }
  if (hasText) note(*layer.fields, "has text objects, which are not drawn");
  // A game does not show its shapes, so only someone who asks for just those can miss them.
  if (hasShapes && isNamed && layer.tiles.empty()) {
    note(*layer.fields, "has shapes and no tiles; shapes are not drawn");
  }
}

void OpenMap::noteMissingTiles(const Layer& layer) {
  const auto* cells = std::get_if<TileCells>(&layer.fields->content);
  if (cells == nullptr && layer.objects.empty()) return;
  for (size_t i = cells != nullptr ? 1 : 0; i < layer.tiles.size(); ++i) {
    if (!lacksPicture(*layer.tiles[i])) continue;
    const uint32_t gid = cells != nullptr ? cells->gids()[i] : layer.objects[i].gid;
    return note(*layer.fields,
                fmt::format("uses tiles that its tilesets lack, such as gid {}; they are left out",
                            gid & kGidTileBits));
  }
}

void OpenMap::note(const MapLayer& layer, std::string_view sentence) {
  constexpr size_t kMostNotes = 20;
  if (leftOut_.size() == kMostNotes) return;
  leftOut_.push_back(fmt::format("the layer {} {}", quote(layer.name), sentence));
}

StampedLayer OpenMap::stampsOf(const Layer& layer, double time) const {
  const MapLayer& fields = *layer.fields;
  StampedLayer stamped{std::get_if<TileCells>(&fields.content)};
  stamped.stamps.reserve(layer.tiles.size());
  for (size_t i = 0; i < layer.tiles.size(); ++i) {
    const MapTile& tile = *layer.tiles[i];
    if (stamped.cells != nullptr) {
      stamped.stamps.push_back(stampOfCell(*file_, fields, tile, stamped.cells->gids()[i], time));
    } else if (!layer.objects.empty()) {
      stamped.stamps.push_back(stampOfObject(*file_, fields, tile, layer.objects[i], time));
    } else {
      stamped.stamps.push_back(stampOfImageLayer(*file_, fields, tile));
    }
  }
  return stamped;
}

const MapPicture& OpenMap::at(double time) {
  if (picture_ && (time == time_ || !tiles_.animates())) return *picture_;
  MapPicture picture(*file_, background_);
  for (const Layer& layer : layers_) {
    const double placing = kWorkToPlaceTile * static_cast<double>(layer.tiles.size());
    work_.charge(placing, "placing tiles");
    if (!tiles_.animates()) work_.markUnrepeated(placing);
    picture.add(stampsOf(layer, time));
  }
  time_ = time;
  return picture_.emplace(std::move(picture));
}

}  // namespace offstage::renderer
