#include "renderer/fills/meshes/ground_shadow.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include "renderer/mesh/primitive.hpp"
#include "renderer/queue/meshes/lighting.hpp"

namespace offstage::renderer {
namespace {

// These are parts of the model's size. The shadow lies just over the ground, to show on a floor
// that is there too. It is wider than the model, so that a thin leg or a box still has one.
constexpr double kShadowLift = 1e-3;
constexpr double kMostShadowSpread = 0.04;
constexpr float kContactHeight = 0.12F;

constexpr double kCellsInSigma = 4;
constexpr double kMostGroundCells = 384;  // Across the model.

// In cells of the ground.
struct ShadowSoftness {
  int margin() const { return static_cast<int>(std::ceil(3 * sigma)) + spread + 1; }

  double sigma = 0;
  int spread = 0;
};

// Mixes each column with `mix(own, other, distance)` of those within `radius`, and gives the
// columns as rows. Doing that twice covers both ways.
template <typename Mix>
GroundGrid mixedAndTurned(const GroundGrid& grid, int radius, float start, const Mix& mix) {
  const auto [width, height] = grid.size;
  GroundGrid turned{{height, width}, std::vector<float>(grid.values.size())};
  std::vector<float> mixed(width);
  for (int y = 0; y < height; ++y) {
    std::ranges::fill(mixed, start);
    for (int from = std::max(y - radius, 0); from <= std::min(y + radius, height - 1); ++from) {
      const float* other = grid.row(from);
      for (int x = 0; x < width; ++x) mixed[x] = mix(mixed[x], other[x], std::abs(from - y));
    }
    for (int x = 0; x < width; ++x) turned.row(x)[y] = mixed[x];
  }
  return turned;
}

GroundGrid widened(const GroundGrid& heights, int radius) {
  const auto lower = [](float own, float other, int /*distance*/) { return std::min(own, other); };
  constexpr float kNone = std::numeric_limits<float>::infinity();
  return mixedAndTurned(mixedAndTurned(heights, radius, kNone, lower), radius, kNone, lower);
}

// A shade that falls from 1 on the ground to 0 at `reach`, blurred.
GroundGrid shadeOf(GroundGrid heights, float reach, double sigma) {
  for (float& value : heights.values) value = std::clamp(1 - value / reach, 0.F, 1.F);
  const int radius = static_cast<int>(3 * sigma);
  std::vector<float> weights{1};
  float total = 1;
  for (int i = 1; i <= radius; ++i) {
    total += 2 * weights.emplace_back(std::exp(-0.5 * i * i / (sigma * sigma)));
  }
  for (float& weight : weights) weight /= total;
  const auto add = [&](float own, float other, int distance) {
    return own + weights[distance] * other;
  };
  return mixedAndTurned(mixedAndTurned(heights, radius, 0, add), radius, 0, add);
}

// A wide shade from the whole model, and a tighter one where it nearly touches the ground.
StraightImage shadowImageOf(const GroundGrid& heights, const ShadowSoftness& softness) {
  const GroundGrid wide = shadeOf(widened(heights, softness.spread), 1.6F, softness.sigma);
  const GroundGrid tight =
      shadeOf(widened(heights, softness.spread / 2), kContactHeight, softness.sigma / 3);
  StraightImage image(heights.size);
  std::ranges::fill(image.bytes, 255);
  for (size_t i = 0; i < wide.values.size(); ++i) {
    image.bytes[4 * i + 3] = std::lrint(255 * (0.65F * wide.values[i] + 0.35F * tight.values[i]));
  }
  return image;
}

// The square from (0, 0) to (1, 1) in x and z, which shows from above.
Model shadowSquare(StraightImage image) {
  auto square = std::make_shared<Primitive>();
  for (const auto& [x, z] : {std::pair{0.F, 0.F}, {0.F, 1.F}, {1.F, 1.F}, {1.F, 0.F}}) {
    square->vertices.push_back({.position = {x, 0, z}, .baseUv = {x, z}});
  }
  square->indices = {0, 1, 2, 0, 2, 3};
  square->material = {.baseTexture = {std::make_shared<const StraightImage>(std::move(image)),
                                      MeshTexture::Wrap::Clamp, MeshTexture::Wrap::Clamp},
                      .alpha = MeshMaterial::Alpha::Blended,
                      .unlit = true};
  finishPrimitive(*square);
  return {.parts = {{std::move(square), kUnmoved}}};
}

// The world's length of an output pixel, at the middle of the ground.
double pixelOnGround(const Ground& ground, const Viewpoint& viewpoint) {
  const Vec2 center = ground.area.center();
  const glm::dvec4 middle(center.x, ground.level, center.y, 1);
  const glm::dvec2 across(viewpoint.toDevice * glm::dvec4(viewpoint.axes[0], 0));
  return std::abs((viewpoint.toDevice * middle).w) / glm::length(across);
}

}  // namespace

bool fillGroundShadow(PaintContext& context, const Model& model,
                      const protocol::GroundShadow& shadow, const ModelPlacement& placed,
                      const View& view) {
  const Viewpoint& viewpoint = placed.viewpoint;
  if (view.silhouette || !viewpoint.lighting->showsColor() || shadow.color.a == 0) return false;
  const Ground ground = groundUnder(model, placed.toWorld, context.work);
  const double pixel = pixelOnGround(ground, viewpoint);
  if (ground.empty() || !std::isfinite(pixel)) return false;
  // Past this it is too faint to see.
  const double sigma = std::min(shadow.blur / 2 * viewpoint.pixelRatio * pixel, 16 * ground.size);
  const double cell = std::max(
      {sigma / kCellsInSigma, ground.size / kMostGroundCells, std::min(pixel, ground.size)});
  const double spread = std::min(sigma / 2, kMostShadowSpread * ground.size);
  const ShadowSoftness softness{sigma / cell, static_cast<int>(std::lround(spread / cell))};

  const auto cellsOver = [&](double length) {
    return static_cast<int>(length / cell) + 1 + 2 * softness.margin();
  };
  const Rect& area = ground.area;
  const PixelSize size{cellsOver(area.width()), cellsOver(area.height())};
  const glm::dvec3 sides(size.width * cell, ground.size, size.height * cell);
  const glm::dvec3 corner((area.left + area.right - sides.x) / 2, ground.level,
                          (area.top + area.bottom - sides.z) / 2);
  const glm::dvec3 lift(0, kShadowLift * ground.size, 0);
  const glm::dmat4 toWorld = glm::scale(glm::translate(glm::dmat4(1), corner + lift), sides);
  if (projectedBounds(viewpoint.toDevice * toWorld, {0, 0, 0}, {1, 0, 1}, view.clip.rect).empty()) {
    return false;
  }

  constexpr double kWorkPerGroundCell = 25;
  context.work.charge(kWorkPerGroundCell * size.area(), "casting a mesh's shadow");
  const glm::dmat4 toGrid =
      glm::translate(glm::scale(glm::dmat4(1), 1.0 / glm::dvec3(cell, ground.size, cell)), -corner);
  const GroundGrid heights = lowestHeights(model, toGrid * placed.toWorld, size, context.work);
  View tinted = view;
  tinted.tint = shadow.color.faded(view.tint.a);
  return fillModel(context, shadowSquare(shadowImageOf(heights, softness)), kWhite,
                   {viewpoint, toWorld, placed.rank, true}, tinted);
}

std::vector<glm::dvec3> groundShadowOutline(const Ground& ground,
                                            const protocol::GroundShadow& shadow,
                                            double pictureSide) {
  if (ground.empty() || shadow.color.a == 0) return {};
  // The model has what the blur leaves of the picture.
  const double part = std::min(shadow.blur / pictureSide, 0.25);
  const double reach = ground.size * part / (1 - 2 * part);
  std::vector<glm::dvec3> points;
  for (size_t i = 0; i < ground.outline.size(); ++i) {
    const Vec2 way = Affine::rotation(360.0 * i / ground.outline.size()).apply({reach, 0});
    points.emplace_back(ground.outline[i].x + way.x, ground.level, ground.outline[i].y + way.y);
  }
  return points;
}

}  // namespace offstage::renderer
