#include "renderer/pack/formats/atlas_files.hpp"

#include "renderer/pack/formats/writers.hpp"

namespace offstage::renderer {
namespace {

void addAtlasFiles(const SheetView& view, std::vector<AtlasFile>& files) {
  const auto forEachPage = [&](auto write) {
    for (size_t page = 0; page < view.sheet.pages.size(); ++page) {
      files.push_back({view.atlasFile(page), write(view, page)});
    }
  };
  switch (view.format) {
    case protocol::AtlasFormat::Pixi:
      return forEachPage(writePixiAtlas);
    case protocol::AtlasFormat::Cocos:
      return forEachPage(writePlistAtlas);
    case protocol::AtlasFormat::Phaser:
      return files.push_back({view.atlasFile(0), writePhaserAtlas(view)});
    case protocol::AtlasFormat::Gdx:
      return files.push_back({view.atlasFile(0), writeGdxAtlas(view)});
    case protocol::AtlasFormat::Css:
      return files.push_back({view.atlasFile(0), writeCssAtlas(view)});
    case protocol::AtlasFormat::Godot:
      return files.push_back({view.atlasFile(0), writeGodotAtlas(view)});
    case protocol::AtlasFormat::Unity:
      return forEachPage(writeUnityAtlas);
    case protocol::AtlasFormat::Sparrow:
      return forEachPage(writeSparrowAtlas);
  }
}

}  // namespace

bool isOwnAtlas(std::string_view text) {
  constexpr auto kMarks = std::to_array<std::string_view>(
      {R"("app": "offstage")", "<string>offstage</string>", "\napp: offstage", "/* offstage */",
       R"(metadata/app = "offstage")", "\n# offstage\n", "<!-- offstage -->"});
  return std::ranges::any_of(kMarks, [&](auto mark) { return text.find(mark) != text.npos; });
}

std::vector<AtlasFile> atlasFilesOf(const Sheet& sheet) {
  std::vector<AtlasFile> files;
  for (size_t scale = sheet.scales.size(); scale-- > 0;) {
    for (const protocol::AtlasFormat format : sheet.options.formats)
      addAtlasFiles({sheet, format, scale}, files);
  }
  return files;
}

double atlasWork(const Sheet& sheet) {
  constexpr double kWorkOfByte = 4;
  constexpr size_t kBytesOfFrame = 400;
  // Each PixiJS file names all the others.
  size_t bytes = sheet.pages.size() * sheet.pages.size() * sheet.fileStem(1, 0).size();
  for (const SheetFrame& frame : sheet.frames) {
    bytes += kBytesOfFrame + 3 * (frame.name.size() + sheet.options.name.size());
  }
  for (const SheetAnimation& animation : sheet.animations) {
    if (!animation.isListed) continue;
    for (const size_t frame : animation.frames) {
      bytes += kBytesOfFrame + animation.name.size() + 2 * sheet.frames[frame].name.size();
    }
  }
  return kWorkOfByte *
         static_cast<double>(bytes * sheet.options.formats.size() * sheet.scales.size());
}

}  // namespace offstage::renderer
