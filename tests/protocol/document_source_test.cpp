#include "protocol/document_source.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/protocol/outcome.hpp"

namespace offstage {
namespace {

TEST(DocumentSource, GivesTheFilledInDocumentAtAnyTime) {
  const DocumentSource source(withFields(R"("params": {"end": "number"}, "time": 1,
          "scene": {"animate": {"x": {"keys": [[0, 0], [4, "{{end}}"]]}}})"),
                              {.texts = {{"end", "40"}}}, {});
  EXPECT_EQ(source.document().picture.scene->drawable.placement.position.x, 10);
  const Document later = source.at(3);
  EXPECT_EQ(later.time, 3);
  EXPECT_EQ(later.picture.scene->drawable.placement.position.x, 30);
  EXPECT_EQ(later.picture.scene->drawable.place.pointer(), "/scene");
}

TEST(DocumentSource, ReadsAndScalesADocumentInsideAnother) {
  const DocumentSource outer(
      withFields(R"("expect": {"differsFrom": {"width": 3, "height": 4, "pixelRatio": 2}})"), {},
      {});
  const Expectation& expectation = outer.document().expect;
  EXPECT_TRUE(expectation.mustDiffer);
  EXPECT_EQ(expectation.peer->path, "");
  const DocumentSource inner(expectation.peer->place, {}, {}, 1.5);
  EXPECT_EQ(inner.document().pixelRatio, 3);
  EXPECT_EQ(inner.document().picture.place.member("width").pointer(), "/expect/differsFrom/width");
}

TEST(DocumentSource, ListsTheTexturesThatAnyKeyReads) {
  const DocumentSource source(withFields(R"(
      "draw": [{"type": "image", "src": "texture:a", "id": "texture:id"}],
      "textures": {"a": {"width": 1, "height": 1, "scene": {
        "type": "image", "src": "file.png", "$comment": {"src": "texture:note"},
        "animate": {"src": {"keys": [[0, "texture:b"], [9, "texture:c"]]}}}}})"),
                              {}, {});
  EXPECT_THAT(source.document().picture.texturesRead, testing::ElementsAre("a"));
  EXPECT_THAT(source.document().textures.at(0).picture.texturesRead,
              testing::ElementsAre("b", "c"));
}

TEST(DocumentSource, ChargesMoreForPathDataThanForOtherText) {
  const auto workOf = [](std::string_view d, std::string_view id) {
    const std::string node = fmt::format(R"("type": "path", "d": "{}", "id": "{}")", d, id);
    return DocumentSource(withNode(node), {}, {}).readingWork();
  };
  EXPECT_NEAR(workOf("M0 0h1", "") - workOf("M0 0", ""), 12, 1e-9);
  EXPECT_NEAR(workOf("M0 0", "ab") - workOf("M0 0", ""), 0.2, 1e-9);
}

}  // namespace
}  // namespace offstage
