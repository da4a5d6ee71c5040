#pragma once

#include "renderer/scene/list_player.hpp"
#include "renderer/scene/space.hpp"

namespace offstage::renderer {

// Walks a scene graph in the manner of cocos2d-x.
class NodeVisitor {
 public:
  explicit NodeVisitor(const SceneContext& scene)
      : scene_(scene), canvas_(scene.canvas), player_(scene) {}

  void visit(const protocol::Node& node, const View& parent);

 private:
  // What is being painted on. A layer inside a plane is still on that plane.
  enum class Destination { Frame, Layer, Plane };

  // A node that starts 3D.
  struct SpaceRoot {
    const protocol::Node& node;
    const Measured& measured;
    const glm::dmat4& parentToWorld;
    Affine placement;  // On its plane.
  };

  void visitGroup(const protocol::Node& node, const Measured& measured, const View& view,
                  const Rank& rank);
  void visitWithChildren(const protocol::Node& node, const Measured& measured, const View& view,
                         const Rank& rank);
  void visitMaskedPane(const protocol::Node& node, const Measured& measured, const View& view);
  Clip clipOf(const protocol::Node& node, const Measured& measured, const View& view);

  void visitSpace(const protocol::Node& node, const glm::dmat4& parentToWorld, const View& screen);
  void paintSpace(const SpaceRoot& root, const View& screen, bool inOwnLayer);
  void visitNested(const SpaceLayout& layout, const View& screen);
  Clip clipOf(const SpaceLayout::PlaneClip& clip, const View& screen);
  // Paints through the depth buffer if the document asks for that, and plainly otherwise.
  template <typename Action>
  void paintInDepth(const protocol::Node& node, const View& view, const Action& paint);
  // Wraps `paint`, so that what it visits knows where it is being painted.
  PaintStep paintingOn(Destination destination, PaintStep paint);

  const SceneContext& scene_;
  Canvas& canvas_;
  ListPlayer player_;
  Destination destination_ = Destination::Frame;
};

}  // namespace offstage::renderer
