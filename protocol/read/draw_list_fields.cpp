#include "protocol/read/draw_list_fields.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <variant>

#include "protocol/fields/basic_kinds.hpp"
#include "protocol/fields/rows.hpp"
#include "protocol/model/open_pushes.hpp"
#include "protocol/read/common/geometry_fields.hpp"
#include "protocol/read/common/paint_fields.hpp"
#include "protocol/read/drawables/drawable_types.hpp"
#include "protocol/read/effect_fields.hpp"

namespace offstage::protocol {
namespace {

Affine readMatrix(const Json& value) {
  const std::span<const Json> m = readTuple(value, 6, "[a, b, c, d, e, f]");
  return {readNumber(m[0]), readNumber(m[1]), readNumber(m[2]),
          readNumber(m[3]), readNumber(m[4]), readNumber(m[5])};
}

constexpr KindOf<readMatrix> kMatrix{{
    .schema = R"({"type": ["array", "null"], "items": "@number", "minItems": 6, "maxItems": 6,
        "examples": [[1, 0, 0, 1, 0, 0]]})",
}};

Placement& placementOf(PushTransform& push) { return std::get<Placement>(push.transform); }

void excludePlacement(PushTransform& /*push*/, ObjectReader& reader) {
  reader.exclude("matrix", {"x", "y", "rotation", "scale", "skew"});
}

template <typename Push>
void placePush(Push& push, ObjectReader& reader) {
  push.place = Place(reader.json());
}

constexpr Row kPushTransformRows[] = {
    include<placementOf>(kPlacementFields),
    field<&PushTransform::transform>("matrix", kMatrix, "a, b, c, d, e and f, as in SVG."),
    step<excludePlacement>(),
};
constexpr Table<PushTransform> kPushTransformFields{
    {.type = "pushTransform",
     .description = "Takes `matrix`, or the other fields.",
     .manual = "draw-lists.md#stack-operations pushTransform"},
    kPushTransformRows};

constexpr Row kPushClipRows[] = {
    step<&placePush<PushClip>>(),
    include<&PushClip::shape>(kClipShapeFields),
};
constexpr Table<PushClip> kPushClipFields{{.type = "pushClip",
                                           .description = "Intersects with every open clip.",
                                           .manual = "draw-lists.md#stack-operations pushClip"},
                                          kPushClipRows};

constexpr Row kPushTintRows[] = {
    field<&PushTint::color>("color", kColor).byDefault(R"("white")"),
    field<&PushTint::inherit>("inherit", kBoolean, "false replaces the current tint."),
};
constexpr Table<PushTint> kPushTintFields{{.type = "pushTint",
                                           .description = "Multiplies the colours of what follows.",
                                           .manual = "draw-lists.md#stack-operations pushTint"},
                                          kPushTintRows};

constexpr Row kPushLayerRows[] = {
    step<&placePush<PushLayer>>(),
    include<&PushLayer::effects>(kLayerEffectsFields),
    include<&PushLayer::filterAndMask>(kFilterAndMaskFields),
    field<&PushLayer::id>("id", kFreeText, "Names it in traces."),
    field<&PushLayer::opacity>("opacity", kZeroToOne, "Of the layer as a whole."),
    field<&PushLayer::blend>("blend", kBlend),
};
constexpr Table<PushLayer> kPushLayerFields{
    {.type = "pushLayer",
     .description = "Draws offscreen, then composites as one.",
     .manual = "draw-lists.md#stack-operations pushLayer"},
    kPushLayerRows};

constexpr Table<Pop> kPopTransformFields{{.type = "popTransform"}, {}};
constexpr Table<Pop> kPopClipFields{{.type = "popClip"}, {}};
constexpr Table<Pop> kPopTintFields{{.type = "popTint"}, {}};
constexpr Table<Pop> kPopLayerFields{{.type = "popLayer"}, {}};

using Action = decltype(Operation::action);

template <Pop kStack>
Pop& asPop(Action& action) {
  return action.emplace<Pop>(kStack);
}

void readListedContent(Content& content, ObjectReader& reader);

constexpr Row kListedContentRows[] = {step<readListedContent>(kTypesInLists)};
constexpr Table<Content> kListedContentFields{{.name = "content"}, kListedContentRows};

constexpr Row kListedDrawableRows[] = {
    include<&Drawable::content>(kListedContentFields),
    include(kPixelSizeFields),
    include(kDrawableFields),
};
constexpr Table<Drawable> kListedDrawableFields{
    {.schema = R"({"if": {"properties": {"type": "@typeThatNeedsASize"}},
                   "then": {"required": ["width", "height"]}})"},
    kListedDrawableRows};

// A new Operation already holds one.
Drawable& asDrawable(Action& action) { return std::get<Drawable>(action); }

constexpr Variant kActions[] = {
    variant<asDrawable>(kListedDrawableFields),
    variant<&holding<Action, PushTransform>>(kPushTransformFields),
    variant<&asPop<Pop::Transform>>(kPopTransformFields),
    variant<&holding<Action, PushClip>>(kPushClipFields),
    variant<&asPop<Pop::Clip>>(kPopClipFields),
    variant<&holding<Action, PushTint>>(kPushTintFields),
    variant<&asPop<Pop::Tint>>(kPopTintFields),
    variant<&holding<Action, PushLayer>>(kPushLayerFields),
    variant<&asPop<Pop::Layer>>(kPopLayerFields),
};
constexpr std::span<const Variant> kStackActions = std::span(kActions).subspan(1);

void readListedContent(Content& content, ObjectReader& reader) {
  const Json& type = *reader.find("type");
  if (type.kind() == Json::Kind::String && type.string() == "mesh") {
    failAt(type, ErrorCode::InvalidValue,
           R"(Got a mesh in a draw list, which is 2D; put it in "scene", or use "triangles")");
  }
  const Variant& chosen = chooseVariant(type, kTypesInLists, kStackActions);
  const bool nests = chosen.table == &kListFields;
  if (nests) reader.context().descend(reader.json());
  reader.read(chosen, content);
  if (nests) reader.context().ascend();
  if (std::ranges::count(kTypesThatNeedASize, chosen.table) == 0) return;
  reader.expect("width");
  reader.expect("height");
}

void readAction(Action& action, ObjectReader& reader) {
  const Variant* onStack = findVariant(reader.type(), kStackActions);
  if (onStack && onStack->target != typeTag<Pop>()) reader.context().descend(reader.json());
  reader.read(onStack ? *onStack : kActions[0], action);
}

constexpr Row kEntryRows[] = {step<readAction>(kActions)};
constexpr Table<Action> kEntryFields{{.noun = "a draw-list entry", .takesDirectives = true},
                                     kEntryRows};

// The pop that closes this action, if it is a push.
std::optional<Pop> popOf(const Action& action) {
  if (std::holds_alternative<PushTransform>(action)) return Pop::Transform;
  if (std::holds_alternative<PushClip>(action)) return Pop::Clip;
  if (std::holds_alternative<PushTint>(action)) return Pop::Tint;
  if (std::holds_alternative<PushLayer>(action)) return Pop::Layer;
  return std::nullopt;
}

// The reader needs only to know which pushes are open.
using Balance = OpenPushes<std::monostate>;

void closePush(Balance& open, Pop stack, const Json& entry, ReadContext& context) {
  if (const size_t closed = open.pop(stack); closed > 0) return context.ascend(closed);
  const std::string_view name = entry.find("type")->string();
  failAt(
      entry, ErrorCode::UnbalancedPop,
      fmt::format("Got {} with no push{} open in the same {}", name,
                  name.substr(std::string_view("pop").size()), open.inLayer() ? "layer" : "list"));
}

}  // namespace

constexpr Kind kDrawListEntry{
    .name = "entry", .description = "A drawable or a stack operation.", .table = &kEntryFields};

DrawList readDrawList(const Json& value, ReadContext& context) {
  const std::span<const Json> entries =
      readArray(value, "an array of drawables and stack operations");
  context.addNodes(value, entries.size());
  DrawList list;
  list.operations.reserve(entries.size());
  Balance open;
  for (const Json& entry : entries) {
    if (isAbsent(entry)) continue;
    Action& action = list.operations.emplace_back().action;
    readObjectInto(kEntryFields, action, entry, context);
    if (const std::optional<Pop> closer = popOf(action)) open.push(*closer);
    if (const Pop* stack = std::get_if<Pop>(&action)) closePush(open, *stack, entry, context);
  }
  context.ascend(open.size());
  return list;
}

}  // namespace offstage::protocol
