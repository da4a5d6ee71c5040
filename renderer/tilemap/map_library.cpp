#include "renderer/tilemap/map_library.hpp"

#include "renderer/assets/image_library.hpp"
#include "renderer/tilemap/file/read_map.hpp"
#include "renderer/tilemap/file/read_parts.hpp"

namespace offstage::renderer {
namespace {

constexpr double kWorkPerMapByte = 2;
constexpr double kWorkToDecodeCell = 2;

template <typename File, typename Read>
std::shared_ptr<const File> parsedOnce(LastingCache<File>& cache, const Asset& file,
                                       std::string_view kind, WorkMeter& work, const Read& read) {
  work.chargeOnce(file.digest, kWorkPerMapByte * static_cast<double>(file.bytes.size()),
                  "reading maps");
  return cache.get(file.digest, [&] { return namingAsset(file, read, kind); });
}

}  // namespace

std::shared_ptr<const MapFile> MapLibrary::map(const Asset& file, WorkMeter& work) {
  const auto chargeCells = [&](double cells) {
    work.chargeOnce(digestOf(file.digest, cells), kWorkToDecodeCell * cells, "reading maps");
  };
  auto parsed = parsedOnce(maps_, file, "map", work,
                           [&] { return readMap(file.bytes, limits_, chargeCells); });
  chargeCells(parsed->cellCount);
  return parsed;
}

std::shared_ptr<const TilesetFile> MapLibrary::tileset(const Asset& file, WorkMeter& work) {
  return parsedOnce(tilesets_, file, "tileset", work,
                    [&] { return readTileset(file.bytes, limits_); });
}

std::shared_ptr<const TemplateFile> MapLibrary::objectTemplate(const Asset& file, WorkMeter& work) {
  return parsedOnce(templates_, file, "template", work,
                    [&] { return readObjectTemplate(file.bytes, limits_); });
}

}  // namespace offstage::renderer
