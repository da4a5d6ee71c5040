#pragma once

#include <random>

#include "renderer/pack/formats/atlas_files.hpp"
#include "renderer/pack/page_encoder.hpp"
#include "renderer/pack/page_painter.hpp"
#include "renderer/pack/sheet_builder.hpp"
#include "tests/harness/rendering.hpp"

namespace offstage {

struct TestSprite {
  SpriteSource source;
  std::vector<StraightImage> atScale;
};

inline TestSprite spriteOf(std::string name, StraightImage image) {
  return {{std::move(name)}, {std::move(image)}};
}

// Every pixel of `shown` has a colour and an alpha of its own.
inline StraightImage noiseIn(PixelSize size, const PixelRect& shown, unsigned seed = 1) {
  std::mt19937 random(seed);
  const auto level = [&] { return 1 + static_cast<int>(random() % 255); };
  return imageOf(size, [&](int x, int y) {
    return shown.contains({x, y, x + 1, y + 1}) ? Rgba{level(), level(), level(), level()} : Rgba{};
  });
}

inline Sheet sheetOf(const std::vector<TestSprite>& sprites, const SheetOptions& options = {},
                     const Limits& limits = {}) {
  SheetBuilder builder(options, limits);
  for (const TestSprite& sprite : sprites) {
    LoadedSprite loaded;
    for (const StraightImage& image : sprite.atScale) {
      loaded.cutouts.push_back(cutOut(image, isTrimmed(sprite.source, options)));
    }
    builder.add(sprite.source, std::move(loaded));
  }
  WorkMeter work(limits.maxWork);
  return builder.finish(work);
}

inline Files filesOf(const Sheet& sheet) {
  Files files;
  WorkMeter work(INT64_MAX);
  for (const PageImage& image : pageImagesOf(sheet))
    files.bytes[image.file] = encodePage(sheet, image, work);
  for (const AtlasFile& file : atlasFilesOf(sheet)) files.bytes[file.name] = file.text;
  return files;
}

}  // namespace offstage
