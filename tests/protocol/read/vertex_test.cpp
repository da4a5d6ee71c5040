#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "tests/protocol/outcome.hpp"

namespace offstage {
namespace {

using Indices = std::vector<uint32_t>;

TEST(Vertices, IndicesAreFilledInAndArraysMustAgree) {
  const std::string three = R"("type": "triangles", "positions": [0, 0, 4, 0, 0, 4])";
  const std::string four = R"("type": "triangles", "positions": [0, 0, 4, 0, 0, 4, 4, 4])";
  EXPECT_EQ(Parsed(withNode(three)).content<Triangles>().indices, (Indices{0, 1, 2}));
  EXPECT_EQ(outcomeOf(withEntries("{" + four + "}")), "invalid_value /draw/0/positions");
  EXPECT_EQ(outcomeOf(withNode(four + R"(, "indexes": [0, 1, 2])")), "unknown_key /scene/indexes");
  EXPECT_EQ(outcomeOf(withNode(four + R"(, "indices": [0, 3, 4])")),
            "invalid_value /scene/indices/2");
  EXPECT_EQ(outcomeOf(withNode(four + R"(, "indices": [0, 1])")), "invalid_value /scene/indices");
  EXPECT_EQ(outcomeOf(withNode(three + R"(, "colors": ["red"])")), "invalid_value /scene/colors");
  EXPECT_EQ(outcomeOf(withNode(three + R"(, "uvs": [0, 0])")), "invalid_value /scene/uvs");
  EXPECT_EQ(outcomeOf(withNode(three + R"(, "src": "a.png")")), "missing_key /scene");
}

TEST(Vertices, AMeshIsAModelOrInlineAndOnlyInAScene) {
  const std::string mesh = R"("type": "mesh", "positions": [1, 2, 3, 4, 5, 6, 7, 8, 9])";
  const Parsed parsed(withNode(mesh));
  EXPECT_EQ(parsed.content<Mesh>().positions.at(1), (Vec3{4, 5, 6}));
  EXPECT_EQ(parsed.content<Mesh>().indices, (Indices{0, 1, 2}));
  EXPECT_EQ(outcomeOf(withNode(R"("type": "mesh", "src": "a.glb")")), "ok");
  EXPECT_EQ(outcomeOf(withNode(R"("type": "mesh")")), "missing_key /scene");
  EXPECT_EQ(outcomeOf(withNode(mesh + R"(, "normals": [0, 0, 1])")),
            "invalid_value /scene/normals");
  EXPECT_EQ(outcomeOf(withEntries("{" + mesh + "}")), "invalid_value /draw/0/type");
}

}  // namespace
}  // namespace offstage
