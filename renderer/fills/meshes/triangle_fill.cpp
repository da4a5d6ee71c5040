#include "renderer/fills/meshes/triangle_fill.hpp"

#include "renderer/fills/images/sprite_fill.hpp"
#include "renderer/fills/meshes/facets.hpp"
#include "renderer/fills/paints/paint_material.hpp"
#include "renderer/fills/shapes/hard_edges.hpp"
#include "renderer/record/polygon.hpp"

namespace offstage::renderer {
namespace {

constexpr double kWorkPerFacet = 400;

Float4 smoothEdge(Vec2 from, Vec2 to) {
  const auto [a, b, c] = lineAlong(from, to);
  return float4(a, b, c, 0.5);
}

void addEdges(Material& material, const Facet& facet) {
  material.state.program.coverage = Coverage::Edges;
  material.shortcuts.covered = false;
  for (int i = 0; i < 3; ++i) {
    const Vec2 from = facet.corners[i];
    const Vec2 to = facet.corners[(i + 1) % 3];
    material.add(facet.shared[i] ? hardEdge(from, to) : smoothEdge(from, to));
  }
}

// The facet with room for its edges to fade: scaling about its incentre moves all three equally.
Polygon withFringe(const Facet& facet, const Rect& within) {
  constexpr double kFringe = 0.55;
  std::array<Vec2, 3> corners = facet.corners;
  double perimeter = 0;
  Vec2 weighted;
  for (int i = 0; i < 3; ++i) {
    const double opposite = (corners[(i + 1) % 3] - corners[(i + 2) % 3]).length();
    perimeter += opposite;
    weighted = weighted + corners[i] * opposite;
  }
  const Vec2 center = weighted * (1 / perimeter);
  const double growth = kFringe * perimeter / facet.toDevice().determinant();
  for (Vec2& corner : corners) corner = corner + (corner - center) * growth;
  return cutToRect(corners, within);
}

// Four corners blend linearly if the fourth completes the parallelogram.
void addVertexColors(Material& material, const Facet& facet, const std::vector<Color>& colors) {
  const Float4 origin = premultiplied(colors[facet.vertices[0]]);
  const Float4 x = premultiplied(colors[facet.vertices[1]]);
  const Float4 y = premultiplied(colors[facet.vertices[2]]);
  Float4 opposite;
  for (int i = 0; i < 4; ++i) opposite[i] = x[i] + y[i] - origin[i];
  material.state.program.fill = Fill::Corners;
  material.addMap(facet.toDevice().inverse(), 0, 0);
  for (const Float4& corner : {origin, x, opposite, y}) material.add(corner);
}

Affine deviceToUv(const Facet& facet, const std::vector<Vec2>& uvs) {
  const auto [first, second, third] = facet.vertices;
  return mapOnto(uvs[first], uvs[second], uvs[third]) * facet.toDevice().inverse();
}

// The part of an image that a mesh shows.
struct FacetImage {
  TextureSlot slot;
  PixelSize size;
  Affine fromUv;
};

// How far u and v move in one pixel, on average over the mesh.
Vec2 meanUvStep(const std::vector<Facet>& facets, const std::vector<Vec2>& uvs) {
  Vec2 sum;
  double area = 0;
  for (const Facet& facet : facets) {
    const Affine map = deviceToUv(facet, uvs);
    const double weight = facet.toDevice().determinant();
    sum = sum + Vec2{Vec2{map.a, map.c}.length(), Vec2{map.b, map.d}.length()} * weight;
    area += weight;
  }
  return sum * (1 / area);
}

// At least one pixel of the image, since coordinates outside it read its edge.
Rect pixelsUnder(const std::vector<Vec2>& uvs, Size image) {
  const Rect used = boundsOf(uvs);
  const double left = std::clamp(std::floor(used.left * image.width + 1e-6), 0.0, image.width - 1);
  const double top = std::clamp(std::floor(used.top * image.height + 1e-6), 0.0, image.height - 1);
  return {left, top, std::clamp(std::ceil(used.right * image.width - 1e-6), left + 1, image.width),
          std::clamp(std::ceil(used.bottom * image.height - 1e-6), top + 1, image.height)};
}

// Shrunk beforehand, because a bilinear filter alone would alias.
FacetImage facetImageOf(PaintContext& context, const SourceImage& source,
                        const std::vector<Vec2>& uvs, const std::vector<Facet>& facets) {
  const Size image{1.0 * source.size.width, 1.0 * source.size.height};
  const Rect crop = pixelsUnder(uvs, image);
  const Vec2 step = meanUvStep(facets, uvs);
  const auto shrunk = [&](double side, double texelsPerPixel) {
    return static_cast<int>(std::clamp(std::round(side / std::max(1.0, texelsPerPixel)), 1.0,
                                       static_cast<double>(context.limits.maxSide - 2)));
  };
  const PixelSize size{shrunk(crop.width(), step.x * image.width),
                       shrunk(crop.height(), step.y * image.height)};
  const PlacedSprite& placed = spriteOfCrop(context, source, crop, size);
  return {placed.slot, size,
          Affine::between(crop, toRect(size)) * Affine::scaling(image.width, image.height)};
}

}  // namespace

void fillTriangles(PaintContext& context, const protocol::Triangles& fields,
                   const SourceImage* source, Size size, const View& view) {
  context.work.charge(kWorkPerFacet / 3 * static_cast<double>(fields.indices.size()),
                      "joining triangles");
  const std::vector<Facet> facets = facetsOf(fields, view.transform);
  if (facets.empty()) return;
  const Material base = materialOf(context, fields.fill.value_or(kWhite), size, view);
  const bool colored = !fields.colors.empty() && !view.silhouette;
  const bool textured = source != nullptr && !view.silhouette;
  const FacetImage image =
      textured ? facetImageOf(context, *source, fields.uvs, facets) : FacetImage{};
  for (const Facet& facet : facets) {
    const PixelRect within =
        roundOut(boundsOf(facet.corners)).intersected(roundOut(view.clip.rect));
    if (within.empty()) continue;
    Material material = base;
    if (colored) addVertexColors(material, facet, fields.colors);
    if (textured) {
      material.addImage(image.slot, image.fromUv * deviceToUv(facet, fields.uvs),
                        texelCenters(image.size), Filter::Bilinear);
    }
    addEdges(material, facet);
    context.recorder.fill(material, withFringe(facet, toRect(within)).view(), view.clip);
  }
}

}  // namespace offstage::renderer
