#include <fmt/core.h>

#include <numeric>
#include <vector>

#include "protocol/read/reading.hpp"

namespace offstage::protocol {
namespace {

std::vector<Vec3> readPoints3d(const Json& value) {
  const std::span<const Json> numbers =
      readFlatArray(value, 3, "triples of numbers in one flat array, [x1, y1, z1, x2, ...]");
  std::vector<Vec3> points(numbers.size() / 3);
  for (size_t i = 0; i < numbers.size(); ++i) points[i / 3][i % 3] = readNumber(numbers[i]);
  return points;
}

std::vector<Color> readColors(const Json& value) {
  std::vector<Color> colors;
  for (const Json& item : readArray(value, "an array of colours, one a vertex")) {
    colors.push_back(readColor(item));
  }
  return colors;
}

std::vector<uint32_t> readIndices(const Json& value) {
  std::vector<uint32_t> indices;
  for (const Json& item : readFlatArray(value, 3, "three indices a triangle, in one flat array")) {
    indices.push_back(readInteger(item, kNotNegative));
  }
  return indices;
}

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

}  // namespace

void readTriangles(Fields& fields, Content& content, ReadBudget& /*budget*/) {
  Triangles& triangles = content.emplace<Triangles>();
  fields.require("positions", triangles.positions, readPoints);
  fields.read("indices", triangles.indices, readIndices);
  fields.read("colors", triangles.colors, readColors);
  fields.read("uvs", triangles.uvs, readPoints);
  fields.read("src", triangles.src, readName);
  fields.read("fill", triangles.fill, readPaint);
  if (triangles.src) fields.expect("uvs");
}

void readMesh(Fields& fields, Content& content, ReadBudget& /*budget*/) {
  Mesh& mesh = content.emplace<Mesh>();
  fields.read("src", mesh.src, readName);
  fields.read("positions", mesh.positions, readPoints3d);
  fields.read("normals", mesh.normals, readPoints3d);
  fields.read("uvs", mesh.uvs, readPoints);
  fields.read("indices", mesh.indices, readIndices);
  fields.read("fill", mesh.fill, readColor);
  const Json& json = fields.json();
  if (json.find("positions") || json.find("normals") || json.find("uvs") || json.find("indices")) {
    fields.expect("positions");
    if (mesh.src) fields.expect("uvs");
  } else {
    fields.expect("src");
  }
}

void completeVertices(Drawable& drawable) {
  const Json& json = *drawable.json;
  if (auto* triangles = std::get_if<Triangles>(&drawable.content)) {
    const size_t vertices = triangles->positions.size();
    checkOnePerVertex(json, "colors", triangles->colors.size(), vertices);
    checkOnePerVertex(json, "uvs", triangles->uvs.size(), vertices);
    completeIndices(json, triangles->indices, vertices);
  } else if (auto* mesh = std::get_if<Mesh>(&drawable.content); mesh && json.find("positions")) {
    const size_t vertices = mesh->positions.size();
    if (vertices == 0) failValue(*json.find("positions"), "at least one triangle's vertices");
    checkOnePerVertex(json, "normals", mesh->normals.size(), vertices);
    checkOnePerVertex(json, "uvs", mesh->uvs.size(), vertices);
    completeIndices(json, mesh->indices, vertices);
  }
}

}  // namespace offstage::protocol
