#include "protocol/templates/expander.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "protocol/base/blame.hpp"
#include "protocol/json/values.hpp"
#include "protocol/read/document_fields.hpp"
#include "protocol/templates/comparison.hpp"
#include "protocol/templates/placeholders.hpp"
#include "protocol/templates/src_guard.hpp"

namespace offstage::protocol {
namespace {

Json absentAt(Json json) {
  JsonBuilder::setNull(json);
  return json;
}

ParamType innermostType(const Param& param) {
  return param.type == ParamType::List ? innermostType(param.item()) : param.type;
}

// Goes by declarations alone, so no value can change the outcome.
void checkUse(const Binding& binding, std::string_view name, const Json& json,
              const Surroundings& around, bool whole) {
  const ParamType type = binding.param ? innermostType(*binding.param) : ParamType::String;
  const bool isIndex = !binding.param && name == "index";
  const bool isKeyTime = whole && type == ParamType::Number;  // No number is read as a `src`.
  std::string_view problem;
  if (type == ParamType::Object) {
    problem = R"(holds objects; use "each", and name one key, as in {{item.name}})";
  } else if (binding.param && binding.param->type == ParamType::List && !whole) {
    problem = R"(is a list, which cannot be part of a text; repeat with "each")";
  } else if (json.key() == "type" && !around.inUniform) {
    problem = R"(cannot choose a "type"; write each choice with an "if")";
  } else if (around.inSrc && type != ParamType::Asset && !isIndex && !isKeyTime) {
    problem = R"(is not declared as an asset, and only an asset can reach "src")";
  } else if (around.inCode && type != ParamType::Number && type != ParamType::Boolean && !isIndex) {
    problem = R"(is not a number or a boolean, and would run as code; pass it in "uniforms")";
  }
  if (problem.empty()) return;
  failAt(json, ErrorCode::InvalidValue, fmt::format("{} {}", quote(name), problem));
}

}  // namespace

Json Expander::expandDocument(const Json& root, const Binding& params) {
  root_ = &root;
  return expand(root, {.scope = {.params = params}});
}

Json Expander::expand(const Json& json, const Surroundings& around) {
  if (dryRun_ && dryRun_->omits(json)) return absentAt(json);
  if (json.kind() == Json::Kind::Object) return expandObject(json, around, false);
  if (json.kind() == Json::Kind::String) {
    return blame(Place(json), [&] { return expandString(json, around); });
  }
  if (json.kind() != Json::Kind::Array) return json;

  charge(json, std::ssize(json.items()), 0);
  std::vector<Json> elements;
  elements.reserve(json.items().size());
  for (const Json& element : json.items()) expandElement(element, around, elements);
  const std::span<Json> kept = builder_.allocate(elements.size());
  std::ranges::copy(elements, kept.begin());
  Json array = json;
  JsonBuilder::setArray(array, kept);
  return array;
}

Json Expander::expandObject(const Json& object, const Surroundings& around, bool takesDirectives) {
  charge(object, std::ssize(object.items()), 0);
  const std::span<Json> members = builder_.allocate(object.items().size());
  size_t count = 0;
  for (const Json& member : object.items()) {
    const std::string_view key = member.key();
    if (isIgnored(member) || (&object == root_ && key == "params")) continue;
    if (takesDirectives && (key == "if" || key == "each")) continue;
    members[count++] = expandMember(object, member, around);
  }
  Json copy = object;
  JsonBuilder::setObject(copy, members.first(count));
  return copy;
}

Json Expander::expandMember(const Json& object, const Json& member, Surroundings around) {
  // In these two objects the user names the members, so a key such as "src" is no field.
  around.inUniform = object.key() == "uniforms";
  if (object.key() == "textures" || around.inUniform) return expand(member, around);
  around.inCode = around.inCode || member.key() == "code" || member.key().ends_with(".code");
  around.inSrc = around.inSrc || documentFields().namesAsset(member.key());
  const std::string_view key = member.key();
  if (key != "scene" && key != "stencil" && key != "node") return expand(member, around);
  if (const Json* each = member.find("each")) {
    failAt(*each, ErrorCode::InvalidValue,
           R"(There is room for only one node here; put the one with "each" in its "children")");
  }
  return expandIfWanted(member, around).value_or(absentAt(member));
}

void Expander::expandElement(const Json& element, const Surroundings& around,
                             std::vector<Json>& elements) {
  const auto add = [&](const Surroundings& at) {
    if (const std::optional<Json> kept = expandIfWanted(element, at)) elements.push_back(*kept);
  };
  const Json* each = element.find("each");
  if (!each) return add(around);
  const Binding list = blame(Place(*each), [&] { return around.scope.find(readName(*each)); });
  if (!list.param || list.param->type != ParamType::List) failValue(*each, "the name of a list");

  const size_t count = dryRun_ ? 1 : list.value ? list.value->items().size() : 0;
  repeats_ += static_cast<int64_t>(count);
  if (repeats_ > limits_.maxNodes) {
    failLimit(*each, Limit::Nodes,
              fmt::format("The template repeats at least {} times; the limit is {} (<limit>)",
                          repeats_, limits_.maxNodes));
  }
  Json index;
  Surroundings inner = around;
  inner.scope.index = &index;
  for (size_t i = 0; i < count; ++i) {
    JsonBuilder::setNumber(index, static_cast<double>(i));
    inner.scope.item = {&list.param->item(), dryRun_ ? nullptr : &list.value->items()[i]};
    add(inner);
  }
}

std::optional<Json> Expander::expandIfWanted(const Json& json, const Surroundings& around) {
  if (json.kind() != Json::Kind::Object) return expand(json, around);
  if (dryRun_ && dryRun_->omits(json)) return std::nullopt;
  if (const Json* condition = json.find("if")) {
    charge(*condition, std::ssize(json.items()), 0);
    if (!holds(*condition, around.scope) && !dryRun_) return std::nullopt;
  }
  return expandObject(json, around, true);
}

bool Expander::holds(const Json& condition, const Scope& scope) {
  if (condition.kind() != Json::Kind::Object) {
    const std::string_view name = readName(condition);
    const bool negated = name.starts_with('!');
    const Binding tested =
        blame(Place(condition), [&] { return scope.find(name.substr(negated ? 1 : 0)); });
    return tested.holds() != negated;
  }
  const Comparison comparison = readComparison(condition);
  const Json& name = *comparison.name;
  const Binding subject = blame(Place(name), [&] { return scope.find(name.string()); });
  // A guess could be of the wrong type, so a dry run takes only the defaults here.
  DryRun* const dryRun = std::exchange(dryRun_, nullptr);
  const Json operand = expand(*comparison.operand, {scope});
  dryRun_ = dryRun;
  checkOperand(comparison, subject, operand);
  return passes(comparison.test, subject, operand);
}

Json Expander::expandString(const Json& json, const Surroundings& around) {
  std::string_view rest = json.string();
  charge(json, 0, rest.size());
  if (rest.find("{{") == std::string_view::npos) return json;

  Json result = json;
  std::string text;
  SrcGuard guard;
  for (bool first = true; !rest.empty(); first = false) {
    const TextPiece piece = takePiece(rest);
    text += piece.literal;
    if (around.inSrc) guard.addLiteral(piece.literal);
    if (!piece.name) continue;
    const bool whole = first && text.empty() && rest.empty() &&
                       (around.inUniform || !documentFields().takesOnlyText(json.key()));
    const Json* value = resolve(*piece.name, json, around, whole).value;
    if (whole) {
      if (!value) return absentAt(json);
      copyValue(*value, json, result);
      return result;
    }
    const std::string part = value ? toPlainText(*value) : "";
    charge(json, 1, part.size());
    text += part;
    if (around.inSrc) guard.addValue(part);
  }
  guard.check(text);
  JsonBuilder::setString(result, builder_.keep(text));
  return result;
}

Binding Expander::resolve(std::string_view name, const Json& json, const Surroundings& around,
                          bool whole) {
  Binding binding = around.scope.find(name);
  checkUse(binding, name, json, around, whole);
  // An empty default is there to be removed by an `if`.
  if (dryRun_ && !binding.holds()) binding.value = dryRun_->guess(json, binding.param);
  return binding;
}

// Mistakes anywhere in the value are reported where its placeholder was `written`.
void Expander::copyValue(const Json& value, const Json& written, Json& target) {
  if (value.kind() == Json::Kind::Boolean) return JsonBuilder::setBoolean(target, value.boolean());
  if (value.kind() == Json::Kind::Number) return JsonBuilder::setNumber(target, value.number());
  if (value.kind() == Json::Kind::String) {
    charge(written, 0, value.string().size());
    return JsonBuilder::setString(target, value.string());
  }
  charge(written, std::ssize(value.items()), 0);
  const std::span<Json> items = builder_.allocate(value.items().size());
  JsonBuilder::setArray(target, items);
  for (size_t i = 0; i < items.size(); ++i) {
    JsonBuilder::standIn(items[i], written, {});
    copyValue(value.items()[i], written, items[i]);
  }
}

void Expander::charge(const Json& where, int64_t values, size_t bytes) {
  values_ += values;
  bytes_ += static_cast<int64_t>(bytes);
  if (values_ > limits_.maxValues()) {
    failLimit(
        where, Limit::Nodes,
        fmt::format("The template grows past {} values (raise <limit>)", limits_.maxValues()));
  }
  if (bytes_ > limits_.maxBody) {
    failLimit(where, Limit::Body,
              fmt::format("The template's strings grow past {} bytes (<limit>)", limits_.maxBody));
  }
}

}  // namespace offstage::protocol
