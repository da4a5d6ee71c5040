#pragma once

#include <gmock/gmock.h>

#include <map>
#include <nlohmann/json.hpp>

#include "renderer/image/input/decode.hpp"
#include "tests/end_to_end/harness/process.hpp"
#include "tests/harness/rendering.hpp"

namespace offstage {

using nlohmann::json;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;

using FilesByName = std::map<std::string, std::string>;

constexpr Rgba kOrange{255, 128, 0, 255};

inline std::string plainPng(PixelSize size, Rgba color = kOrange) {
  return pngOf(imageOf(size, [&](int, int) { return color; }));
}

inline Outcome runIn(const TempFolder& folder, std::vector<std::string> arguments) {
  return runOffstage(std::move(arguments), {.folder = folder.path()});
}

inline FilesByName filesIn(const TempFolder& folder, const std::string& name) {
  FilesByName files;
  for (const auto& entry : std::filesystem::directory_iterator(folder / name)) {
    files[entry.path().filename()] = folder.read(entry.path().native());
  }
  return files;
}

// An upright frame of a PixiJS atlas, with its margins put back.
inline StraightImage frameIn(const FilesByName& files, const std::string& file,
                             const std::string& name) {
  const json atlas = json::parse(files.at(file));
  const StraightImage page = decodeImage(files.at(atlas["meta"]["image"]), {});
  const json& frame = atlas.at("frames").at(name);
  const json& trim = frame["spriteSourceSize"];
  const PixelRect kept = PixelRect::fromSize(trim["x"], trim["y"], trim["w"], trim["h"]);
  const int right = frame["frame"]["x"].get<int>() - kept.left;
  const int down = frame["frame"]["y"].get<int>() - kept.top;
  return imageOf({frame["sourceSize"]["w"], frame["sourceSize"]["h"]}, [&](int x, int y) {
    if (!kept.contains({x, y, x + 1, y + 1})) return Rgba{};
    const Rgba color = pixelAt(page, x + right, y + down);
    return color.a > 0 ? color : Rgba{};
  });
}

}  // namespace offstage
