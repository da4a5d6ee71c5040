#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "protocol/json/values.hpp"
#include "protocol/model/drawable.hpp"
#include "protocol/model/mesh_pose.hpp"
#include "protocol/model/output.hpp"
#include "protocol/model/space.hpp"

namespace offstage::protocol {

enum class AtlasFormat { Pixi, Phaser, Cocos, Gdx, Css, Godot, Unity, Sparrow };

inline constexpr Choice<AtlasFormat> kAtlasFormats[] = {
    {"pixi", AtlasFormat::Pixi},   {"phaser", AtlasFormat::Phaser},  {"cocos", AtlasFormat::Cocos},
    {"gdx", AtlasFormat::Gdx},     {"css", AtlasFormat::Css},        {"godot", AtlasFormat::Godot},
    {"unity", AtlasFormat::Unity}, {"sparrow", AtlasFormat::Sparrow}};

inline constexpr Choice<ImageFormat> kPageFormats[] = {{"png", ImageFormat::Png},
                                                       {"webp", ImageFormat::Webp}};

inline constexpr Choice<bool> kSheetMaps[] = {{"normal", true}};

// What a job and the flags of `offstage pack` both allow.
constexpr Range kSheetSides{1, 32'768};
constexpr Range kSheetSpacings{0, 256};
constexpr Range kSheetScales{0.01, 16};
constexpr Range kSheetRates{0.001, 1'000};
constexpr size_t kMostSheetScales = 8;

// For the frames whose name, or whose source's name, matches.
struct PivotRule {
  std::string glob;
  Vec2 pivot;
};

struct SheetOptions {
  std::string name = "sheet";  // How the names of its files start.
  std::set<AtlasFormat> formats{AtlasFormat::Pixi};
  int maxSize = 2048;  // Of a page's side, at every scale.
  int padding = 2;
  int extrude = 0;
  bool rotate = false;
  bool trim = true;
  bool bleed = true;
  bool pot = false;
  bool grid = false;
  int columns = 0;  // Of a grid, which it implies. 0 leaves them open.
  std::set<double> scales{1};
  double sourceScale = 1;
  Sampling sampling = Sampling::Smooth;  // Of image files at other scales.
  double fps = 12;                       // Of animations that are made from numbered names.
  Output output;                         // Of the pages.
  bool allFrames = false;                // Unless a sprite says otherwise.
  bool normalMap = false;
  std::vector<PivotRule> pivots;  // The last that matches counts.

  bool isGrid() const { return grid || columns > 0; }
};

struct Turntable {
  int angles = 8;
  int size = 128;
  double elevation = 20;
  Camera::Projection projection = Camera::Projection::Perspective;
  std::optional<Environment> environment;
  std::optional<MeshAnimation> animation;
  std::optional<int> frames;  // Of the animation, at each angle.
};

// One file, or one document with one set of params. It yields a frame, or several.
struct SpriteSource {
  std::string name;
  const Json* json = nullptr;      // Its entry in a job, if there is one.
  std::string src;                 // An image, or the model of a turntable.
  const Json* document = nullptr;  // An object or a path.
  std::vector<const Json*> params;
  std::optional<Turntable> turntable;
  std::optional<Vec2> pivot;
  std::optional<Insets> slice;  // In pixels at scale 1.
  std::optional<bool> allFrames;
  std::string stem;  // If not `name`, how the names of a file's frames and animations start.
};

struct SheetJob {
  SheetOptions options;
  std::vector<SpriteSource> sources;
};

// Each variant becomes a source. The result points into `root`.
SheetJob readSheetJob(const Json& root, const Limits& limits);

// Throw InvalidValue for what not every atlas format or file system can hold.
void checkSpriteName(std::string_view name);
void checkSheetName(std::string_view name);

// The JSON Schema of a job.
std::string_view sheetJobSchema();

}  // namespace offstage::protocol
