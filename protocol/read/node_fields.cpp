#include "protocol/read/node_fields.hpp"

#include <algorithm>
#include <memory>
#include <vector>

#include "protocol/animation/track.hpp"
#include "protocol/fields/basic_kinds.hpp"
#include "protocol/fields/rows.hpp"
#include "protocol/read/camera_fields.hpp"
#include "protocol/read/common/geometry_fields.hpp"
#include "protocol/read/common/layout_fields.hpp"
#include "protocol/read/common/space_fields.hpp"
#include "protocol/read/drawables/drawable_types.hpp"
#include "protocol/read/effect_fields.hpp"
#include "protocol/read/emitter_path.hpp"
#include "protocol/read/sample_animated.hpp"

namespace offstage::protocol {
namespace {

constexpr Row kStencilRows[] = {
    field<&StencilClip::stencil>("stencil", kNode, "Its drawing is the clip.")
        .required()
        .forExample("{}"),
    field<&StencilClip::inverted>("inverted", kBoolean, "Keeps what lies outside the stencil."),
    field<&StencilClip::alphaThreshold>("alphaThreshold", kZeroToOne,
                                        "Below 1, only pixels with more alpha count."),
};
constexpr Table<StencilClip> kStencilFields{{.name = "stencil", .manual = "scene.md#clips"},
                                            kStencilRows};

constexpr Variant kShapeClip = variant<&holding<NodeClip, ClipShape>>(kClipShapeFields);
constexpr Variant kStencilClip = variant<&holding<NodeClip, StencilClip>>(kStencilFields);
constexpr Variant kClipForms[] = {kShapeClip, kStencilClip};

void readClipForm(NodeClip& clip, ObjectReader& reader) {
  if (reader.find("stencil")) return reader.read(kStencilClip, clip);
  reader.allow(kStencilRows[0]);  // So that a misspelt "stencil" gets its suggestion.
  reader.read(kShapeClip, clip);
}

constexpr Row kClipRows[] = {step<readClipForm>(kClipForms)};
constexpr Table<NodeClip> kClipFields{{.noun = "a clip"}, kClipRows};

// Null for false, and a default T for true.
template <typename T>
std::unique_ptr<T> readBooleanOrObject(const Table<T>& table, const Json& value,
                                       std::string_view forms, ReadContext& context) {
  if (value.kind() == Json::Kind::Boolean) return value.boolean() ? std::make_unique<T>() : nullptr;
  if (value.kind() != Json::Kind::Object) failType(value, forms);
  auto target = std::make_unique<T>();
  readObjectInto(table, *target, value, context);
  return target;
}

std::unique_ptr<NodeClip> readNodeClip(const Json& value, ReadContext& context) {
  static_assert(std::is_same_v<std::variant_alternative_t<0, NodeClip>, OwnBoxClip>);
  return readBooleanOrObject(kClipFields, value, "true, false, a shape or {stencil}", context);
}

std::unique_ptr<LayerEffects> readNodeLayer(const Json& value, ReadContext& context) {
  return readBooleanOrObject(kLayerEffectsFields, value, "true, false or {blur, edges, shadow}",
                             context);
}

constexpr std::string_view kBooleanOrObject = R"({"anyOf": ["@boolean", "@object"]})";
constexpr KindOf<readNodeClip> kClip{{.schema = kBooleanOrObject, .table = &kClipFields}};
constexpr KindOf<readNodeLayer> kLayer{{.schema = kBooleanOrObject, .table = &kLayerEffectsFields}};
constexpr Kind kChildren{.schema = kArrayOfItems, .item = &kNode};

void readNodeContent(Node& node, ObjectReader& reader) {
  if (const Json* type = reader.optionalType()) {
    reader.read(chooseVariant(*type, kDrawableTypes), node.drawable.content);
  }
}

constexpr Row kNodeRows[] = {
    fieldReadElsewhere("animate", kAnimations,
                       "Animations by property: a dotted path, such as transform3d.rotation."),
    step<readNodeContent>(kDrawableTypes),
    include(kLayoutItemFields),
    include<&Node::drawable>(kDrawableFields),
    field<&Node::z>("z", kNumber, "Order among siblings; below 0 is behind the parent."),
    field<&Node::globalZ>("globalZ", kNumber, "Order across the scene. Not inherited."),
    field<&Node::cascade>("cascade", kBoolean, "Passes opacity and tint to the children."),
    field<&Node::cameras>("cameras", kCameraMask,
                          "The names of those that see it and its subtree. By default, all."),
    field<layoutFieldsOf, &LayoutFields::layout>(
        "layout", object<kLayoutFields>(), "Places the children as CSS flexbox or grid does."),
    field<&Node::layer>("layer", kLayer, "Draws the subtree offscreen, then composites it as one."),
    field<&Node::transform3d>("transform3d", object<kTransform3dFields>(),
                              "Places the subtree in the camera's world.")
        .withTraits({.ownNames = true}),
    field<&Node::clip>("clip", kClip, "Clips the descendants; true uses the node's own box."),
    fieldReadElsewhere("children", kChildren, "Placed from the corner of this node's box."),
};

bool animatesPlacement(const Json& track) {
  const std::string_view field = track.key().substr(0, track.key().find('.'));
  const auto isField = [&](const Row& row) { return row.name == field; };
  return !isAbsent(track) &&
         (field == "anchor" || std::ranges::any_of(kPlacementFields.rows(), isField));
}

void readNode(const Json& value, Node& node, ReadContext& context);

std::vector<Node> readChildren(const Json& value, ReadContext& context) {
  const std::span<const Json> items = readArray(value, "an array of nodes");
  context.addNodes(value, items.size());
  std::vector<Node> children;
  children.reserve(items.size());
  for (const Json& item : items) {
    if (!isAbsent(item)) readNode(item, children.emplace_back(), context);
  }
  return children;
}

void readNode(const Json& value, Node& node, ReadContext& context) {
  ObjectReader reader(
      value, value.find("type") ? "a node" : "a group, which is a node with no \"type\"", context);
  if (const Json* animate = reader.find("animate")) {
    const auto check = [](const Json& trial, ReadContext& own) { readNodeTree(trial, own); };
    readNode(sampleAnimated(value, *animate, check, context), node, context);
    addEmitterPath(node.drawable, *animate, context);
    node.moves = std::ranges::any_of(animate->items(), animatesPlacement);
    return;
  }
  context.descend(value);
  reader.read(kNodeFields, node);
  reader.finish();
  if (node.layoutFields) context.sawLayout = true;
  if (const Json* children = reader.find("children")) {
    node.children = readChildren(*children, context);
  }
  context.ascend();
}

}  // namespace

// A node with no "type" is a group too.
constexpr Table<Group> kGroupFields{{.type = "group", .schema = R"({"required": null,
                   "properties": {"type": {"const": null, "enum": ["group", null]}}})"},
                                    {}};

constexpr Table<Node> kNodeFields{{.manual = "scene.md#node-fields", .takesDirectives = true},
                                  kNodeRows};

Node readNodeTree(const Json& value, ReadContext& context) {
  context.addNodes(value, 1);
  Node root;
  readNode(value, root, context);
  return root;
}

}  // namespace offstage::protocol
