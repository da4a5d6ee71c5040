#include "renderer/scene/node_visitor.hpp"

#include "renderer/scene/filtering.hpp"
#include "renderer/scene/placement.hpp"
#include "renderer/scene/prefetch_content.hpp"

namespace offstage::renderer {
namespace {

Rank rankOf(double globalZ) {
  if (globalZ == 0) return {};
  return {globalZ < 0 ? Queue::Negative : Queue::Positive, globalZ};
}

// Without a globalZ, a plane is sorted among the transparent by its centre.
Rank rankOfPlane(const SpaceLayout& layout, const Viewpoint& viewpoint, const Rank& own) {
  if (own != Rank{}) return own;
  const Rect& content = layout.content;
  const glm::dvec4 center((content.left + content.right) / 2, (content.top + content.bottom) / 2, 0,
                          1);
  const double distance = glm::dot(viewpoint.distance, layout.planeToWorld * center);
  return {Queue::Transparent3d, std::isfinite(distance) ? -distance : 0};
}

std::vector<const protocol::Node*> childrenByZ(const protocol::Node& node) {
  std::vector<const protocol::Node*> children;
  children.reserve(node.children.size());
  for (const protocol::Node& child : node.children) children.push_back(&child);
  const auto lower = [](const protocol::Node* a, const protocol::Node* b) { return a->z < b->z; };
  if (!std::is_sorted(children.begin(), children.end(), lower)) {
    std::stable_sort(children.begin(), children.end(), lower);
  }
  return children;
}

}  // namespace

void NodeVisitor::visit(const protocol::Node& node, const View& parent) {
  if (!scene_.measurer.shows(node)) return;
  // A node that leaves the plane is visited after the plane, by visitNested().
  if (destination_ == Destination::Plane && leavesPlane(node)) return;
  if (starts3d(node)) return visitSpace(node, glm::dmat4(1), parent);
  canvas_.countNode();
  const Measured measured = scene_.measurer.measure(node.drawable);
  visitGroup(node, measured, enter(measured, parent), rankOf(node.globalZ));
}

void NodeVisitor::visitGroup(const protocol::Node& node, const Measured& measured, const View& view,
                             const Rank& rank) {
  const bool plain = !node.layer && !node.clip && !node.drawable.filterAndMask;
  if (plain) return visitWithChildren(node, measured, view, rank);
  // The owner's globalZ places the group. Inside it, the owner is at zero among its descendants.
  canvas_.setRank(rank);
  // A pane has to see its backdrop, so it applies its own filter.
  const bool isPane = measured.traits().drawn == Drawn::OverBackdrop;
  const PaintStep withChildren = [&](const View& inner) {
    canvas_.group([&] {
      if (isPane && hasMask(node.drawable)) return visitMaskedPane(node, measured, inner);
      visitWithChildren(node, measured, inner, {});
    });
  };
  const bool filtered = node.drawable.filterAndMask && !isPane;
  if (!node.layer && !filtered) return withChildren(view);
  paintInDepth(node, view, [&](const View& outer) {
    const PaintStep paint = paintingOn(Destination::Layer, withChildren);
    if (!filtered) return canvas_.layer(*node.layer, ownerOf(node.drawable), outer, paint);
    const bool shades3d =
        node.drawable.filterAndMask->shader && std::ranges::any_of(node.children, contains3d);
    paintFiltered(scene_, measured, node.children.empty(), node.layer.get(), outer, paint,
                  shades3d ? SubtreeSpace::Frame : SubtreeSpace::Any);
  });
}

// The children behind the pane are one layer, and those in front another.
void NodeVisitor::visitMaskedPane(const protocol::Node& node, const Measured& measured,
                                  const View& view) {
  View masked = view;
  masked.clip = maskedClip(scene_, measured, node.children.empty(), view);
  const std::vector<const protocol::Node*> children = childrenByZ(node);
  const auto visitAsOne = [&](std::span<const protocol::Node* const> some) {
    if (some.empty()) return;
    const auto visitAll = [&](View inner) {
      if (node.cascade) inner.tint = view.tint;
      if (node.clip) inner.clip = clipOf(node, measured, inner);
      for (const protocol::Node* child : some) visit(*child, inner);
    };
    View plain = masked;
    plain.tint = kWhite;
    plain.blend = protocol::Blend::Normal;
    canvas_.layer({}, ownerOf(node.drawable), plain, paintingOn(Destination::Layer, visitAll));
  };
  const auto front =
      std::ranges::partition_point(children, [](const auto* child) { return child->z < 0; });
  visitAsOne({children.begin(), front});
  player_.paint(measured, masked);
  visitAsOne({front, children.end()});
}

PaintStep NodeVisitor::paintingOn(Destination destination, PaintStep paint) {
  return [this, destination, paint = std::move(paint)](const View& view) {
    const Destination outer = std::exchange(destination_, std::max(destination_, destination));
    paint(view);
    destination_ = outer;
  };
}

template <typename Action>
void NodeVisitor::paintInDepth(const protocol::Node& node, const View& view, const Action& paint) {
  const bool tested =
      scene_.depthTest2d && destination_ == Destination::Frame && scene_.viewpoint() != nullptr;
  if (!tested) return paint(view);
  canvas_.flat(scene_.viewpoint()->flatDepth, Depth::TestAndWrite, ownerOf(node.drawable), view,
               paint);
}

void NodeVisitor::visitSpace(const protocol::Node& node, const glm::dmat4& parentToWorld,
                             const View& screen) {
  canvas_.countNode();
  const Measured measured = scene_.measurer.measure(node.drawable);
  // Ancestors' 2D transforms do not reach into the world.
  View own = screen;
  own.transform = {};
  own = enter(measured, own);
  const bool flat = measured.traits().drawn != Drawn::AsModel &&
                    std::none_of(node.children.begin(), node.children.end(), contains3d);
  const SpaceRoot root{node, measured, parentToWorld,
                       std::exchange(own.transform, screen.transform)};
  // Blending happens on the screen, and so do the effects of what is not all on one plane.
  const protocol::LayerEffects* layer = flat ? nullptr : node.layer.get();
  const protocol::FilterAndMask* filter = flat ? nullptr : node.drawable.filterAndMask.get();
  if (own.blend == protocol::Blend::Normal && layer == nullptr && filter == nullptr) {
    return paintSpace(root, own, false);
  }
  canvas_.setRank(rankOf(node.globalZ));
  const Owner owner = ownerOf(node.drawable);
  const PaintStep paint =
      paintingOn(Destination::Layer, [&](const View& inner) { paintSpace(root, inner, !flat); });
  if (filter != nullptr) return paintFiltered(scene_, *filter, layer, owner, own, paint);
  canvas_.layer(layer != nullptr ? *layer : protocol::LayerEffects{}, owner, own, paint);
}

void NodeVisitor::paintSpace(const SpaceRoot& root, const View& screen, bool inOwnLayer) {
  const protocol::Node& node = root.node;
  const Owner owner = ownerOf(node.drawable);
  const Viewpoint& viewpoint = *scene_.viewpoint();
  const auto onPlane = [&](View view) {
    view.transform = view.transform * root.placement;
    return view;
  };
  const SpaceLayout layout =
      layOutSpace(node, root.measured, onPlane({.tint = screen.tint, .yUp = screen.yUp}),
                  root.parentToWorld, scene_.measurer);
  const auto paint = [&](const Rank& rank) {
    if (root.measured.traits().drawn == Drawn::AsModel) {
      canvas_.model(root.measured, {viewpoint, layout.meshToWorld, rank}, screen);
    }
    canvas_.setRank(rankOfPlane(layout, viewpoint, rank));
    canvas_.plane({viewpoint.toDevice * layout.planeToWorld, layout.content, Depth::Test,
                   &viewpoint, layout.planeToWorld},
                  owner, screen, paintingOn(Destination::Plane, [&](const View& inner) {
                    if (inOwnLayer)
                      return visitWithChildren(node, root.measured, onPlane(inner), {});
                    visitGroup(node, root.measured, onPlane(inner), {});
                  }));
    visitNested(layout, screen);
  };
  const Rank rank = inOwnLayer ? Rank{} : rankOf(node.globalZ);
  if (!node.clip || layout.nested.empty()) return paint(rank);
  canvas_.setRank(rankOfPlane(layout, viewpoint, rank));
  canvas_.group([&] { paint({}); });
}

void NodeVisitor::visitNested(const SpaceLayout& layout, const View& screen) {
  IdVector<ClipId, View> clipped;
  const auto under = [&](std::optional<ClipId> clip) { return clip ? clipped[*clip] : screen; };
  for (const SpaceLayout::PlaneClip& clip : layout.clips) {
    View view = under(clip.outer);
    view.clip = clipOf(clip, view);
    clipped.add(view);
  }
  for (const SpaceLayout::Nested& nested : layout.nested) {
    View inherited = under(nested.clip);
    inherited.tint = nested.tint;
    visitSpace(*nested.node, nested.parentToWorld, inherited);
  }
}

void NodeVisitor::visitWithChildren(const protocol::Node& node, const Measured& measured,
                                    const View& view, const Rank& rank) {
  View inherited = view;
  if (!node.cascade) inherited.tint = kWhite;
  if (node.clip && !node.children.empty()) inherited.clip = clipOf(node, measured, view);

  const std::vector<const protocol::Node*> children = childrenByZ(node);
  auto child = children.begin();
  const auto visitNext = [&] {
    if (children.end() - child > 2) prefetch(*child[2]);
    if (children.end() - child > 1) prefetchContent(child[1]->drawable);
    visit(**child++, inherited);
  };
  while (child != children.end() && (*child)->z < 0) visitNext();
  canvas_.setRank(rank);
  if (measured.traits().drawn == Drawn::OverBackdrop) {
    player_.paint(measured, view);
  } else {
    paintInDepth(node, view, [&](const View& inner) { player_.paint(measured, inner); });
  }
  while (child != children.end()) visitNext();
}

Clip NodeVisitor::clipOf(const protocol::Node& node, const Measured& measured, const View& view) {
  const Owner owner = ownerOf(node.drawable);
  if (const auto* stencil = std::get_if<protocol::StencilClip>(node.clip.get())) {
    return canvas_.clip(*stencil, owner, view,
                        paintingOn(Destination::Layer,
                                   [&](const View& inner) { visit(*stencil->stencil, inner); }));
  }
  return canvas_.clip(clipShapeOf(node, measured, view.yUp), owner, view);
}

Clip NodeVisitor::clipOf(const SpaceLayout::PlaneClip& clip, const View& screen) {
  const protocol::Node& node = *clip.node;
  const Owner owner = ownerOf(node.drawable);
  if (const auto* stencil = std::get_if<protocol::StencilClip>(node.clip.get())) {
    return canvas_.clip(*stencil, owner, screen,
                        paintingOn(Destination::Layer, [&](const View& inner) {
                          if (scene_.measurer.shows(*stencil->stencil))
                            visitSpace(*stencil->stencil, clip.spaceToWorld, inner);
                        }));
  }
  return canvas_.clip(*clip.shape, scene_.viewpoint()->toDevice * clip.planeToWorld, owner, screen);
}

}  // namespace offstage::renderer
