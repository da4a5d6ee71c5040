#pragma once

#include "renderer/scene/list_player.hpp"

namespace offstage {

// Walks a scene graph in the manner of cocos2d-x.
class NodeVisitor {
 public:
  NodeVisitor(Canvas& canvas, Measurer& measurer)
      : canvas_(canvas), measurer_(measurer), player_(canvas, measurer) {}

  void visit(const Node& node, const View& parent);

 private:
  void visitFamily(const Node& node, const Measured& measured, const View& view, const Rank& rank);
  Clip clipOf(const Node& node, Size size, const View& view);

  Canvas& canvas_;
  Measurer& measurer_;
  ListPlayer player_;
};

}  // namespace offstage
