#include "renderer/queue/meshes/visible_triangles.hpp"

#include <random>

#include "tests/renderer/scene/space/material_documents.hpp"

namespace offstage {
namespace {

// Adds 512 triangles that cover 32 x 32 pixels from `left`, and face the eye unless `turned`.
void addSheet(Primitive& primitive, float left, float z, bool turned = false) {
  for (int y = 0; y < 32; y += 2) {
    for (int x = 0; x < 32; x += 2) {
      const auto first = static_cast<uint32_t>(primitive.vertices.size());
      for (const auto& [across, down] : {std::pair{0, 0}, {0, 2}, {2, 2}, {2, 0}}) {
        primitive.vertices.push_back({.position = {left + x + across, 1.F * (y + down), z}});
      }
      for (const uint32_t corner : {0, 1, 2, 0, 2, 3}) {
        primitive.indices.push_back(first + (turned ? 3 - corner : corner));
      }
    }
  }
}

std::optional<size_t> countVisible(const Primitive& primitive) {
  const Object3d mesh{.primitive = std::make_shared<Primitive>(primitive),
                      .toDevice = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
  const auto indices = visibleTriangles(mesh, {0, 0, 64, 32});
  return indices ? std::optional(indices->size() / 3) : std::nullopt;
}

TEST(VisibleTriangles, ThoseBehindOthersOrFacingAwayAreLeftOut) {
  Primitive sheets;
  addSheet(sheets, 16, 0.5);
  addSheet(sheets, 0, 0);
  EXPECT_EQ(countVisible(sheets), 256 + 512);
  addSheet(sheets, 16, -0.5, true);
  EXPECT_EQ(countVisible(sheets), 256 + 512);
  sheets.material.doubleSided = true;
  EXPECT_EQ(countVisible(sheets), 256 + 512);
  addSheet(sheets, 16, -0.5);
  EXPECT_EQ(countVisible(sheets), 256 + 512 + 512);
  addSheet(sheets, 0, -1.5);
  EXPECT_EQ(countVisible(sheets), std::nullopt);
}

// A mesh under a clip's mask is drawn with all its triangles.
TEST(VisibleTriangles, LeavingThemOutChangesNoPixelOfAHeapOfShards) {
  std::mt19937 engine(7);
  const auto within = [&](int reach) { return (engine() % 2001 / 1000.0 - 1) * reach; };
  std::string positions;
  for (int i = 0; i < 4000; ++i) {
    const std::array middle{within(20), within(20), within(20)};
    for (int at = 0; at < 9; ++at) positions += fmt::format("{},", middle[at % 3] + within(4));
  }
  positions.pop_back();
  const std::string heap = R"({"type":"mesh","positions":[)" + positions + "]}";
  const std::string clipped =
      R"({"clip":{"x":0,"y":0,"width":100,"height":100,"radius":9},"children":[)" + heap + "]}";
  Files files{{"sky.hdr", hdrOf({0.125, 1, 0.25, 2})}};
  const std::string members = R"("environment":{"src":"sky.hdr"},"camera":{"margin":0.15},)";
  const StraightImage sifted = render(spaceDocument(members, {heap}), files).image;
  EXPECT_GT(coveredArea(sifted), 2000);
  EXPECT_LE(differenceOf(sifted, render(spaceDocument(members, {clipped}), files).image).largest,
            1);
}

}  // namespace
}  // namespace offstage
