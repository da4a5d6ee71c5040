#include <fmt/core.h>

#include <numeric>
#include <vector>

#include "protocol/fields/basic_kinds.hpp"
#include "protocol/fields/rows.hpp"
#include "protocol/read/common/paint_fields.hpp"
#include "protocol/read/drawables/drawable_types.hpp"
#include "protocol/read/drawables/mesh_pose_fields.hpp"

namespace offstage::protocol {
namespace {

std::vector<Vec3> readPoints3d(const Json& value) {
  const std::span<const Json> numbers =
      readFlatArray(value, 3, "triples of numbers in one flat array, [x1, y1, z1, x2, ...]");
  std::vector<Vec3> points(numbers.size() / 3);
  for (size_t i = 0; i < numbers.size(); ++i) points[i / 3][i % 3] = readNumber(numbers[i]);
  return points;
}

constexpr KindOf<readPoints3d> kPoints3d{{.schema = R"("@numbers")"}};

std::vector<Color> readColors(const Json& value) {
  std::vector<Color> colors;
  for (const Json& item : readArray(value, "an array of colours, one a vertex")) {
    colors.push_back(readColor(item));
  }
  return colors;
}

constexpr KindOf<readColors> kColors{{
    .schema = kArrayOfItems,
    .item = &kColor,
    .traits = {.colors = true},
}};

std::vector<uint32_t> readIndices(const Json& value) {
  std::vector<uint32_t> indices;
  for (const Json& item : readFlatArray(value, 3, "three indices a triangle, in one flat array")) {
    indices.push_back(readInteger(item, kNotNegative));
  }
  return indices;
}

constexpr KindOf<readIndices> kIndices{{
    .description = "Three a triangle. Without them, the vertices go three at a time.",
    .schema = R"({"type": ["array", "null"], "examples": [[0, 1, 2]],
        "items": {"$ref": "@placeholder", "type": ["integer", "string"], "minimum": 0}})",
    .traits = {.jumps = true},
}};

constexpr std::string_view kAboutUvs = "u and v for each vertex; 0, 0 is the image's top left.";

void checkOnePerVertex(const Json& object, std::string_view key, size_t count, size_t vertices) {
  const Json* member = object.find(key);
  if (!member || count == vertices) return;
  failAt(*member, ErrorCode::InvalidValue,
         fmt::format(R"(Got "{}" for {} vertices, but "positions" holds {}; give one a vertex)",
                     key, count, vertices));
}

// Checks the indices that were given, or else takes the vertices three at a time.
void completeIndices(const Json& object, std::vector<uint32_t>& indices, size_t vertices) {
  if (const Json* written = object.find("indices")) {
    for (size_t i = 0; i < indices.size(); ++i) {
      if (indices[i] < vertices) continue;
      failValue(written->items()[i],
                fmt::format("an index below {}, the number of vertices", vertices));
    }
    return;
  }
  if (vertices % 3 != 0) {
    failAt(*object.find("positions"), ErrorCode::InvalidValue,
           fmt::format(R"(Got {} vertices; without "indices", give three a triangle)", vertices));
  }
  indices.resize(vertices);
  std::iota(indices.begin(), indices.end(), 0);
}

void expectUvsOfImage(Triangles& triangles, ObjectReader& reader) {
  if (triangles.src) reader.expect("uvs");
}

void completeTriangles(Triangles& triangles, ObjectReader& reader) {
  const size_t vertices = triangles.positions.size();
  checkOnePerVertex(reader.json(), "colors", triangles.colors.size(), vertices);
  checkOnePerVertex(reader.json(), "uvs", triangles.uvs.size(), vertices);
  completeIndices(reader.json(), triangles.indices, vertices);
}

constexpr Row kTrianglesRows[] = {
    field<&Triangles::positions>("positions", kPoints, "x1, y1, x2, ...")
        .required()
        .forExample("[0, 0, 10, 0, 0, 10]"),
    field<&Triangles::indices>("indices", kIndices),
    field<&Triangles::colors>("colors", kColors, "One a vertex."),
    field<&Triangles::uvs>("uvs", kPoints, kAboutUvs),
    field<&Triangles::src>("src", kSource),
    field<&Triangles::fill>("fill", kPaint, "Paints the triangles."),
    step<expectUvsOfImage>(),
    lastStep<completeTriangles>(),
};

void expectModelOrVertices(Mesh& mesh, ObjectReader& reader) {
  if (reader.find("positions") || reader.find("normals") || reader.find("uvs") ||
      reader.find("indices")) {
    reader.expect("positions");
    reader.exclude("positions", {"animation", "hide"});
    if (mesh.src) reader.expect("uvs");
  } else {
    reader.expect("src");
  }
}

void completeMesh(Mesh& mesh, ObjectReader& reader) {
  const Json* positions = reader.find("positions");
  if (!positions) return;
  const size_t vertices = mesh.positions.size();
  if (vertices == 0) failValue(*positions, "at least one triangle's vertices");
  checkOnePerVertex(reader.json(), "normals", mesh.normals.size(), vertices);
  checkOnePerVertex(reader.json(), "uvs", mesh.uvs.size(), vertices);
  completeIndices(reader.json(), mesh.indices, vertices);
}

constexpr Row kGroundShadowRows[] = {
    field<&GroundShadow::blur>("blur", kLength, "How soft it is, in pixels, as in CSS."),
    field<&GroundShadow::color>("color", kColor, "Where the mesh touches the ground.")
        .byDefault(R"("#00000080")"),
};
constexpr Table<GroundShadow> kGroundShadowFields{
    {.noun = "a mesh's shadow", .manual = "materials.md#ground-shadow"}, kGroundShadowRows};
constexpr auto kGroundShadow = object<kGroundShadowFields>(
    {.name = "groundShadow", .description = "A soft shadow on the ground under it."});

constexpr Row kMeshRows[] = {
    field<&Mesh::src>("src", kSource),
    field<&Mesh::positions>("positions", kPoints3d, "x1, y1, z1, x2, ..."),
    field<&Mesh::normals>("normals", kPoints3d, "x, y and z for each vertex."),
    field<&Mesh::uvs>("uvs", kPoints, kAboutUvs),
    field<&Mesh::indices>("indices", kIndices),
    field<&Mesh::fill>("fill", kColor, "Multiplies its own colours.").byDefault(R"("white")"),
    field<&Mesh::shadow>("shadow", kGroundShadow),
    field<&Mesh::pose, &madeIfNull<MeshPose>, &MeshPose::animation>("animation", kMeshAnimation),
    field<&Mesh::pose, &madeIfNull<MeshPose>, &MeshPose::hide>(
        "hide", kNodeNames, "Nodes of the model that are left out, with all under them."),
    step<expectModelOrVertices>(),
    lastStep<completeMesh>(),
};

}  // namespace

constexpr Table<Triangles> kTrianglesFields{{.name = "triangles",
                                             .type = "triangles",
                                             .description = "Coloured or textured triangles.",
                                             .manual = "drawables.md#triangles-and-meshes"},
                                            kTrianglesRows};

constexpr Table<Mesh> kMeshFields{
    {.name = "mesh",
     .type = "mesh",
     .description = "The glTF model `src`, or inline `positions` with `src` as their image.",
     .manual = "drawables.md#triangles-and-meshes",
     .schema = R"({"if": {"required": ["positions"]}, "else": {"required": ["src"]}})"},
    kMeshRows};

}  // namespace offstage::protocol
