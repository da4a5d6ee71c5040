#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <vector>

#include "protocol/read/reading.hpp"

namespace offstage::protocol {
namespace {

Affine readMatrix(const Json& value) {
  const std::span<const Json> m = readTuple(value, 6, "[a, b, c, d, e, f]");
  return {readNumber(m[0]), readNumber(m[1]), readNumber(m[2]),
          readNumber(m[3]), readNumber(m[4]), readNumber(m[5])};
}

PushTransform readPushTransform(Fields& fields) {
  PushTransform push;
  readPlacement(fields, std::get<Placement>(push.transform));
  fields.read("matrix", push.transform, readMatrix);
  fields.exclude("matrix", {"x", "y", "rotation", "scale", "skew"});
  return push;
}

PushTint readPushTint(Fields& fields) {
  PushTint push;
  fields.read("color", push.color, readColor);
  fields.read("inherit", push.inherit, readBoolean);
  return push;
}

PushLayer readPushLayer(Fields& fields) {
  PushLayer push{
      .json = &fields.json(), .place = Place(fields.json()), .effects = readLayerEffects(fields)};
  fields.read("id", push.id, readString);
  fields.read("opacity", push.opacity, readFraction);
  fields.read("blend", push.blend, readBlend);
  return push;
}

struct StackOperation {
  bool pushes;
  Pop stack;
};

constexpr Choice<StackOperation> kStackOperations[] = {
    {"pushTransform", {true, Pop::Transform}}, {"popTransform", {false, Pop::Transform}},
    {"pushClip", {true, Pop::Clip}},           {"popClip", {false, Pop::Clip}},
    {"pushTint", {true, Pop::Tint}},           {"popTint", {false, Pop::Tint}},
    {"pushLayer", {true, Pop::Layer}},         {"popLayer", {false, Pop::Layer}},
};

constexpr auto kStackOperationNames = [] {
  std::array<std::string_view, std::size(kStackOperations)> names;
  for (size_t i = 0; i < names.size(); ++i) names[i] = kStackOperations[i].name;
  return names;
}();

// Reads one list. The stacks are independent of each other, but a layer is a scope for them all.
class DrawListReader {
 public:
  explicit DrawListReader(ReadBudget& budget) : budget_(budget) {}

  void readEntry(const Json& entry, Operation& operation) {
    Fields fields(entry, "a draw-list entry");
    const Json& type = fields.type();
    const StackOperation* stackOperation = findChoice(type, kStackOperations);
    if (!stackOperation) {
      readDrawn(fields, type, std::get<Drawable>(operation.action));
    } else if (stackOperation->pushes) {
      push(fields, stackOperation->stack, operation);
    } else {
      operation.action = stackOperation->stack;
    }
    fields.finish();
    if (auto* drawable = std::get_if<Drawable>(&operation.action)) completeVertices(*drawable);
    if (const Pop* stack = std::get_if<Pop>(&operation.action)) pop(entry, type.string(), *stack);
  }

  void closeAll() { budget_.ascend(open_.size()); }

 private:
  void readDrawn(Fields& fields, const Json& type, Drawable& drawable) {
    if (type.kind() == Json::Kind::String && type.string() == "mesh") {
      failAt(type, ErrorCode::InvalidValue,
             R"(Got a mesh in a draw list, which is 2D; put it in "scene", or use "triangles")");
    }
    const ContentReader readContent = contentReaderFor(type, kStackOperationNames);
    const bool nests = type.string() == "list";
    if (nests) budget_.descend(fields.json());
    readDrawable(fields, readContent, drawable, budget_);
    if (nests) budget_.ascend();
    // In a list, nothing else can give these a size.
    if (type.string() == "rect" || type.string() == "ellipse" || type.string() == "backdropBlur") {
      fields.expect("width");
      fields.expect("height");
    }
  }

  void push(Fields& fields, Pop stack, Operation& operation) {
    budget_.descend(fields.json());
    open_.push_back(stack);
    switch (stack) {
      case Pop::Transform:
        operation.action = readPushTransform(fields);
        break;
      case Pop::Clip:
        operation.action =
            PushClip{&fields.json(), Place(fields.json()), readClipShape(fields, budget_)};
        break;
      case Pop::Tint:
        operation.action = readPushTint(fields);
        break;
      case Pop::Layer:
        operation.action = readPushLayer(fields);
        break;
    }
  }

  void pop(const Json& entry, std::string_view name, Pop stack) {
    const auto found = std::find_if(open_.rbegin(), open_.rend(), [stack](Pop open) {
      return open == stack || open == Pop::Layer;
    });
    if (found == open_.rend() || *found != stack) {
      failAt(entry, ErrorCode::UnbalancedPop,
             fmt::format("Got {} with no push{} open in the same {}", name,
                         name.substr(std::string_view("pop").size()),
                         found == open_.rend() ? "list" : "layer"));
    }
    const size_t before = open_.size();
    open_.erase(found.base() - 1, stack == Pop::Layer ? open_.end() : found.base());
    budget_.ascend(before - open_.size());
  }

  ReadBudget& budget_;
  std::vector<Pop> open_;  // What would close each open push, oldest first.
};

}  // namespace

LayerEffects readLayerEffects(Fields& fields) {
  LayerEffects effects;
  fields.read("blur", effects.blur, readLength);
  fields.read("shadow", effects.shadow, readShadow);
  return effects;
}

DrawList readDrawList(const Json& value, ReadBudget& budget) {
  const std::span<const Json> entries =
      readArray(value, "an array of drawables and stack operations");
  budget.addNodes(value, entries.size());
  DrawList list;
  list.operations.reserve(entries.size());
  DrawListReader reader(budget);
  for (const Json& entry : entries) {
    if (!isAbsent(entry)) reader.readEntry(entry, list.operations.emplace_back());
  }
  reader.closeAll();
  return list;
}

}  // namespace offstage::protocol
