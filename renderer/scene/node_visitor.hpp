#pragma once

#include "renderer/scene/list_player.hpp"
#include "renderer/scene/space.hpp"

namespace offstage::renderer {

// Walks a scene graph in the manner of cocos2d-x.
class NodeVisitor {
 public:
  explicit NodeVisitor(const Stage& stage) : stage_(stage), canvas_(stage.canvas), player_(stage) {}

  void visit(const protocol::Node& node, const View& parent);

 private:
  // What is being painted on. A layer inside a plane is still on that plane.
  enum class Ground { Frame, Layer, Plane };

  // A node that starts 3D.
  struct SpaceRoot {
    const protocol::Node& node;
    const Measured& measured;
    const glm::dmat4& parentToWorld;
    Affine placement;  // On its plane.
  };

  void visitGroup(const protocol::Node& node, const Measured& measured, const View& view,
                  const Rank& rank);
  void visitFamily(const protocol::Node& node, const Measured& measured, const View& view,
                   const Rank& rank);
  Clip clipOf(const protocol::Node& node, Size size, const View& view);

  void visitSpace(const protocol::Node& node, const glm::dmat4& parentToWorld, const View& screen);
  void paintSpace(const SpaceRoot& root, const View& screen, bool inOwnLayer);
  void visitNested(const SpaceLayout& layout, const View& screen);
  Clip clipOf(const SpaceLayout::Window& window, const View& screen);
  // Paints through the depth buffer if the document asks for that, and plainly otherwise.
  template <typename Action>
  void paintInDepth(const protocol::Node& node, const View& view, const Action& paint);
  Painter on(Ground ground, Painter paint);

  const Stage& stage_;
  Canvas& canvas_;
  ListPlayer player_;
  Ground ground_ = Ground::Frame;
};

}  // namespace offstage::renderer
