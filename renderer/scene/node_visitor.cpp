#include "renderer/scene/node_visitor.hpp"

#include "renderer/scene/placement.hpp"

namespace offstage {
namespace {

Rank rankOf(double globalZ) {
  if (globalZ == 0) return {};
  return {globalZ < 0 ? Queue::Negative : Queue::Positive, globalZ};
}

std::vector<const Node*> childrenByZ(const Node& node) {
  std::vector<const Node*> children;
  children.reserve(node.children.size());
  for (const Node& child : node.children) children.push_back(&child);
  const auto lower = [](const Node* a, const Node* b) { return a->z < b->z; };
  if (!std::is_sorted(children.begin(), children.end(), lower)) {
    std::stable_sort(children.begin(), children.end(), lower);
  }
  return children;
}

ClipShape ownBoxOf(const Content& content, Size size) {
  ClipShape shape{toRect(size)};
  if (const auto* rect = std::get_if<RectShape>(&content)) shape.radii = rect->radii;
  if (const auto* image = std::get_if<Image>(&content)) shape.radii = image->radii;
  return shape;
}

}  // namespace

void NodeVisitor::visit(const Node& node, const View& parent) {
  if (!node.drawable.visible) return;
  canvas_.countNode();
  const Measured measured = measurer_.measure(node.drawable);
  const View view = enter(measured, parent);
  const Rank rank = rankOf(node.globalZ);
  if (!node.layer && !node.clip) return visitFamily(node, measured, view, rank);

  // The owner's globalZ places the group. Inside it, the owner is at zero among its descendants.
  canvas_.setRank(rank);
  if (node.layer) {
    canvas_.layer(
        *node.layer, {node.drawable.json, node.drawable.id}, view,
        [&](const View& inner) { canvas_.group([&] { visitFamily(node, measured, inner, {}); }); });
  } else {
    canvas_.group([&] { visitFamily(node, measured, view, {}); });
  }
}

void NodeVisitor::visitFamily(const Node& node, const Measured& measured, const View& view,
                              const Rank& rank) {
  View inherited = view;
  if (!node.cascade) inherited.tint = kWhite;
  if (node.clip && !node.children.empty()) inherited.clip = clipOf(node, measured.size, view);

  const std::vector<const Node*> children = childrenByZ(node);
  auto child = children.begin();
  for (; child != children.end() && (*child)->z < 0; ++child) visit(**child, inherited);
  canvas_.setRank(rank);
  player_.paint(measured, view);
  for (; child != children.end(); ++child) visit(**child, inherited);
}

Clip NodeVisitor::clipOf(const Node& node, Size size, const View& view) {
  const Owner owner{node.drawable.json, node.drawable.id};
  if (const auto* stencil = std::get_if<StencilClip>(node.clip.get())) {
    return canvas_.clip(*stencil, owner, view,
                        [&](const View& inner) { visit(*stencil->stencil, inner); });
  }
  if (const auto* shape = std::get_if<ClipShape>(node.clip.get())) {
    return canvas_.clip(*shape, owner, view);
  }
  return canvas_.clip(ownBoxOf(node.drawable.content, size), owner, view);
}

}  // namespace offstage
