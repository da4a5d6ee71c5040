#pragma once

#include <array>

#include "renderer/pack/sheet/sheet.hpp"

namespace offstage::renderer {

struct AtlasFile {
  std::string name;
  std::string text;
};

// In the order of AtlasFormat.
constexpr auto kAtlasExtensions = std::to_array<std::string_view>(
    {".json", ".phaser.json", ".plist", ".atlas", ".css", ".tres", ".tpsheet", ".xml"});

// Whether an atlas file, in any of those formats, says that offstage wrote it.
bool isOwnAtlas(std::string_view text);

// In each of the sheet's formats, at each of its scales.
std::vector<AtlasFile> atlasFilesOf(const Sheet& sheet);
// An estimate of atlasFilesOf() in WorkMeter's units, which also bounds the memory it takes.
double atlasWork(const Sheet& sheet);

// Throws InvalidValue for a name that libGDX would not read back.
void checkGdxName(std::string_view name);
// Throws InvalidValue if Unity would give two frames one name.
void checkUnityNames(const Sheet& sheet);

}  // namespace offstage::renderer
