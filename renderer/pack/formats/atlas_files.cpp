#include "renderer/pack/formats/atlas_files.hpp"

#include "renderer/pack/formats/writers.hpp"
#include "renderer/pack/sheet/frame_names.hpp"

namespace offstage::renderer {
namespace {

PixelRect centerOfSlice(const protocol::Insets& slice, PixelSize size, double factor) {
  const auto pixels = [&](double border, int room) {
    return std::min(static_cast<int>(std::lround(border * factor)), room);
  };
  const int left = pixels(slice.left, size.width);
  const int top = pixels(slice.top, size.height);
  return {left, top, size.width - pixels(slice.right, size.width - left),
          size.height - pixels(slice.bottom, size.height - top)};
}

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

// Whether its frames are just those that start with its name, taken in order.
bool isSpeltByNames(const Sheet& sheet, const SheetAnimation& animation) {
  const auto hasItsName = [&](size_t frame) {
    return sheet.frames[frame].name.starts_with(animation.name);
  };
  return std::ranges::all_of(animation.frames, hasItsName) &&
         std::ranges::adjacent_find(animation.frames, std::greater_equal()) ==
             animation.frames.end();
}

}  // namespace

FrameView SheetView::frame(size_t index) const {
  const SheetFrame& found = sheet.frames[index];
  const auto [x, y] = sheet.corner(found.spot, scale);
  FrameView view{found, x, y, found.atScale[scale].kept, found.atScale[scale].source};
  if (found.slice) view.center = centerOfSlice(*found.slice, view.source, factor());
  return view;
}

std::vector<NamedFrame> SheetView::framesAndSteps(size_t page) const {
  std::vector<NamedFrame> named;
  named.reserve(sheet.pages[page].frames.size());
  for (const size_t index : sheet.pages[page].frames)
    named.push_back({sheet.frames[index].name, index});
  for (const SheetAnimation& animation : sheet.animations) {
    if (!animation.isListed || animation.page.value_or(page) != page ||
        isSpeltByNames(sheet, animation))
      continue;
    for (size_t step = 0; step < animation.frames.size(); ++step) {
      std::string name = numberedName(animation.name, step);
      if (sheet.frames[animation.frames[step]].page != page || sheet.findFrame(name)) continue;
      named.push_back({std::move(name), animation.frames[step]});
    }
  }
  return named;
}

std::optional<std::string> SheetView::normalMapFile(size_t page) const {
  if (!sheet.options.normalMap) return std::nullopt;
  return normalMapOf(pageImageFor(sheet, format, page, scale)).file;
}

std::string SheetView::atlasFile(size_t page) const {
  return sheet.fileStem(page, scale).append(kAtlasExtensions[static_cast<size_t>(format)]);
}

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
