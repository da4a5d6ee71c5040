#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "protocol/base/limits.hpp"
#include "protocol/model/cameras.hpp"
#include "protocol/model/drawable.hpp"
#include "protocol/model/expectation.hpp"
#include "protocol/model/frames.hpp"
#include "protocol/model/layout.hpp"
#include "protocol/model/output.hpp"

namespace offstage::protocol {

struct Node;

struct OwnBoxClip {};

struct StencilClip {
  std::unique_ptr<Node> stencil;
  bool inverted = false;
  std::optional<double> alphaThreshold;
};

using NodeClip = std::variant<OwnBoxClip, ClipShape, StencilClip>;

// Fields that few nodes have are behind pointers, to keep large scenes compact.
struct Node {
  // Null if it has none.
  const Layout* layout() const {
    return layoutFields && layoutFields->layout ? &*layoutFields->layout : nullptr;
  }
  const LayoutItem& item() const { return layoutFields ? layoutFields->item : kPlainItem; }

  Drawable drawable;
  std::vector<Node> children;
  double z = 0;
  double globalZ = 0;
  bool cascade = true;
  bool absolute = false;
  bool moves = false;  // Its placement or anchor is animated.
  // A minimum that is written, even as 0, can take the place of its content's.
  bool hasMinWidth : 1 = false;
  bool hasMinHeight : 1 = false;
  float grow = 0;                    // A float fits in the room that the flags leave.
  CameraMask cameras = kAllCameras;  // Those that see it and its subtree.
  std::unique_ptr<LayoutFields> layoutFields;
  std::unique_ptr<NodeClip> clip;
  std::unique_ptr<LayerEffects> layer;
  std::unique_ptr<Transform3d> transform3d;
};

// How a `src` that names a texture starts.
constexpr std::string_view kTextureScheme = "texture:";

// What is painted on one target.
struct Picture {
  Place place;               // The document, or its entry in `textures`.
  std::optional<int> width;  // Absent: "auto", and there is a scene.
  std::optional<int> height;
  std::optional<Paint> background;
  std::vector<SceneCamera> cameras;  // With none, the scene is drawn once, as it lies.
  std::optional<Node> scene;
  DrawList draw;
  // The NAME of each "texture:NAME" that it reads at any time. Empty in a document with no
  // `textures`. A name may repeat, or belong to no texture.
  std::vector<std::string_view> texturesRead;
};

struct NamedPicture {
  std::string_view name;
  Picture picture;
  // Where these are absent, it takes the document's.
  std::optional<Camera> camera;
  std::optional<std::vector<Light>> lights;
};

enum class Batching { Reorder, Adjacent, Off };

// A valid document. It points into the DocumentSource that it came from.
struct Document {
  std::shared_ptr<const void> samples;  // Owns what its animated nodes point into.
  Picture picture;
  double pixelRatio = 1;
  bool yUp = false;
  bool hasLayout = false;  // In any node, which saves looking through scenes that have none.
  Camera camera;
  std::optional<std::vector<Light>> lights;  // Absent: the default lighting.
  std::optional<Environment> environment;
  bool depthTest2d = false;
  ViewMode view = ViewMode::Color;  // Of the picture. Textures are always in colour.
  std::vector<NamedPicture> textures;
  double time = 0;  // Of the first frame.
  std::optional<Frames> frames;
  std::vector<FontDeclaration> fonts;
  Batching batching = Batching::Reorder;
  Output output;
  bool strict = false;
  Expectation expect;
};

// The size of a frame in output pixels. Throws if it passes a limit.
PixelSize outputSize(Size logical, double pixelRatio, const Limits& limits);
// One side of that size.
int outputSide(double logical, double pixelRatio, const Limits& limits);

}  // namespace offstage::protocol
