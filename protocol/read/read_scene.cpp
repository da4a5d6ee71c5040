#include <array>
#include <memory>

#include "protocol/read/reading.hpp"

namespace offstage::protocol {
namespace {

void readNode(const Json& value, Node& node, ReadBudget& budget);

void readGroup(Fields& /*fields*/, Content& content, ReadBudget& /*budget*/) { content = Group{}; }

ContentReader nodeContentReader(const Json* type) {
  constexpr Choice<ContentReader> kSceneOnly[] = {{"group", readGroup}, {"mesh", readMesh}};
  if (!type) return readGroup;
  if (const ContentReader* reader = findChoice(*type, kSceneOnly)) return *reader;
  return contentReaderFor(*type, std::array{kSceneOnly[0].name, kSceneOnly[1].name});
}

StencilClip readStencilClip(Fields& fields, const Json& stencil, ReadBudget& budget) {
  StencilClip clip{std::make_unique<Node>(readScene(stencil, budget))};
  fields.read("inverted", clip.inverted, readBoolean);
  fields.read("alphaThreshold", clip.alphaThreshold, readFraction);
  return clip;
}

std::unique_ptr<NodeClip> readNodeClip(const Json& value, ReadBudget& budget) {
  if (value.kind() == Json::Kind::Boolean) {
    return value.boolean() ? std::make_unique<NodeClip>(OwnBoxClip{}) : nullptr;
  }
  if (value.kind() != Json::Kind::Object) failType(value, "true, false, a shape or {stencil}");
  Fields fields(value, "a clip");
  auto clip = std::make_unique<NodeClip>();
  if (const Json* stencil = fields.find("stencil")) {
    *clip = readStencilClip(fields, *stencil, budget);
  } else {
    *clip = readClipShape(fields, budget);
  }
  fields.finish();
  return clip;
}

std::unique_ptr<LayerEffects> readNodeLayer(const Json& value) {
  if (value.kind() == Json::Kind::Boolean) {
    return value.boolean() ? std::make_unique<LayerEffects>() : nullptr;
  }
  if (value.kind() != Json::Kind::Object) failType(value, "true, false or {blur, shadow}");
  Fields fields(value, "a layer");
  auto effects = std::make_unique<LayerEffects>(readLayerEffects(fields));
  fields.finish();
  return effects;
}

std::vector<Node> readChildren(const Json& value, ReadBudget& budget) {
  const std::span<const Json> items = readArray(value, "an array of nodes");
  budget.addNodes(value, items.size());
  std::vector<Node> children;
  children.reserve(items.size());
  for (const Json& item : items) {
    if (!isAbsent(item)) readNode(item, children.emplace_back(), budget);
  }
  return children;
}

void readNode(const Json& value, Node& node, ReadBudget& budget) {
  Fields fields(value, value.find("type") ? "a node" : "a group, which is a node with no \"type\"");
  if (const Json* animate = fields.find("animate")) {
    return readNode(sampleNode(value, *animate, budget), node, budget);
  }
  budget.descend(value);
  readDrawable(fields, nodeContentReader(fields.find("type")), node.drawable, budget);
  fields.read("z", node.z, readNumber);
  fields.read("globalZ", node.globalZ, readNumber);
  fields.read("cascade", node.cascade, readBoolean);
  fields.read("layout", node.layout, readLayout);
  if (node.layout) budget.noteLayout();
  fields.read("grow", node.grow, readLength);
  fields.read("absolute", node.absolute, readBoolean);
  fields.read("layer", node.layer, readNodeLayer);
  fields.read("transform3d", node.transform3d, readTransform3d);
  if (const Json* clip = fields.find("clip")) node.clip = readNodeClip(*clip, budget);
  const Json* children = fields.find("children");
  fields.finish();
  completeVertices(node.drawable);
  if (children) node.children = readChildren(*children, budget);
  budget.ascend();
}

}  // namespace

Node readScene(const Json& value, ReadBudget& budget) {
  budget.addNodes(value, 1);
  Node root;
  readNode(value, root, budget);
  return root;
}

}  // namespace offstage::protocol
