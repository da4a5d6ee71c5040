// Layout by itself, with a sizer that knows no fonts or images.
#include "renderer/layout/lay_out.hpp"

#include <gmock/gmock.h>

#include "protocol/document_source.hpp"
#include "tests/namespaces.hpp"

namespace offstage {
namespace {

// Every drawable with an id is a paragraph: 600 long on one line, with lines 10 high.
class ParagraphSizer final : public Sizer {
 public:
  Sizing sizingOf(const Drawable& drawable) const override {
    return drawable.id.empty() ? Sizing::AnyBox : Sizing::Wraps;
  }
  bool leavesParentPlane(const Node& /*node*/) const override { return false; }
  ContentSize measure(const Drawable& drawable, const Extent& width,
                      const Extent& height) const override {
    if (drawable.id.empty()) return {{width.resolve(0), height.resolve(0)}};
    const double across = width.resolve(600);
    const double down = height.resolve(10 * std::ceil(600 / across));
    return {{across, down}, {down, down}};
  }
  bool distorts(const Drawable& /*drawable*/) const override { return false; }
  double longestWord(const Drawable& /*drawable*/) const override { return 30; }
};

TEST(LayOut, GivesBoxesOnlyToTheNodesOfALayout) {
  const Limits limits;
  const DocumentSource source(R"({"width":400,"height":400,"scene":{"children":[
      {"width":260,"layout":{"direction":"row","gap":10},
       "children":[{"width":50,"height":5},{"id":"paragraph"},{"absolute":true}]}]}})",
                              {}, limits);
  const Picture& picture = source.document().picture;
  WorkMeter work(limits.maxWork);
  const LayoutBoxes boxes = layOut(picture, false, ParagraphSizer(), work);

  const Node& row = picture.scene->children[0];
  EXPECT_EQ(boxes.at(&row.drawable).height.size, 30);
  const LayoutBox& paragraph = boxes.at(&row.children[1].drawable);
  EXPECT_EQ(paragraph.width.size, 200);
  EXPECT_EQ(paragraph.offset, (Vec2{60, 0}));
  EXPECT_FALSE(boxes.contains(&picture.scene->drawable));
  EXPECT_FALSE(boxes.contains(&row.children[2].drawable));
}

}  // namespace
}  // namespace offstage
