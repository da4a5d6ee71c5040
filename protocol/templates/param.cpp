#include "protocol/templates/param.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "protocol/base/blame.hpp"
#include "protocol/base/spelling.hpp"
#include "protocol/fields/rows.hpp"
#include "protocol/templates/param_checks.hpp"

namespace offstage::protocol {
namespace {

constexpr Choice<ParamType> kParamTypes[] = {
    {"string", ParamType::String}, {"number", ParamType::Number}, {"boolean", ParamType::Boolean},
    {"color", ParamType::Color},   {"asset", ParamType::Asset},   {"list", ParamType::List}};

// A URL has its own use for these.
constexpr std::array<std::string_view, 4> kReservedNames{"sig", "exp", "response", "trace"};

void checkParamName(const Json& member) {
  const auto allowed = [](unsigned char c) { return std::isalnum(c) || c == '_' || c == '-'; };
  if (!member.key().empty() && std::ranges::all_of(member.key(), allowed)) return;
  failAt(
      member, ErrorCode::InvalidValue,
      fmt::format("The name {} is not allowed; use A-Z, a-z, 0-9, _ and -", quote(member.key())));
}

Param readDeclaration(const Json& json);

Param readFieldDeclarations(const Json& json) {
  if (json.kind() != Json::Kind::Object) failType(json, "an object of params by name");
  checkKeyCount(json);
  Param object{.json = &json, .type = ParamType::Object, .declaresKeys = true};
  for (const Json& member : json.items()) {
    if (isIgnored(member)) continue;
    checkParamName(member);
    object.parts.push_back(readDeclaration(member));
  }
  return object;
}

// A type, as a name or as {"type": name} with any bounds; or else the declarations of an object's
// keys. No declaration is a number or an array, as each bound is.
Param readItems(const Json& json) {
  const Json* type = json.find("type");
  const bool isNamed = type && type->kind() == Json::Kind::String;
  const auto isBound = [](const Json& member) {
    return member.kind() == Json::Kind::Number || member.kind() == Json::Kind::Array;
  };
  if (isNamed && std::ranges::any_of(json.items(), isBound)) return readDeclaration(json);
  const bool onlyType = isNamed && json.items().size() == 1;
  const Json& named = onlyType ? *type : json;
  if (named.kind() == Json::Kind::Object) return readFieldDeclarations(json);
  if (named.kind() == Json::Kind::String && named.string() == "object") {
    return {.json = &json, .type = ParamType::Object};
  }
  return readDeclaration(named);
}

// Declarations are not expanded, so their kinds take no placeholder.
constexpr Kind kParamType = choice<kParamTypes>({.name = "paramType"});
constexpr Kind kAnyValue{.schema = "{}"};
constexpr KindOf<readBoolean> kPlainBoolean{{.schema = R"({"type": ["boolean", "null"]})"}};
constexpr Kind kItemsOfList{.schema = R"({"type": ["string", "object", "null"]})"};

constexpr Row kListParamRows[] = {
    fieldReadElsewhere("items", kItemsOfList,
                       R"(Of a list: a type, "object", or the params of each object by name.)")
        .byDefault(R"("string")"),
};
constexpr Table<Param> kListParamFields{{.manual = "templates.md#params"}, kListParamRows};

void readParamType(Param& param, ObjectReader& reader) {
  param.type = readChoice(reader.type(), kParamTypes);
}

void keepDefault(Param& param, const Json& value, ObjectReader& /*reader*/) {
  param.fallback = &value;
}

void readItemsOfList(Param& param, ObjectReader& reader) {
  if (param.type != ParamType::List) return;
  reader.read(kListParamFields, param);
  const Json* items = reader.find("items");
  param.parts.push_back(items ? readItems(*items) : Param{.json = param.json});
}

// What `enum`, `min` and `max` bound: of a list, each item.
Param& boundedValue(Param& param) {
  return param.type == ParamType::List ? boundedValue(param.parts.front()) : param;
}

void needTypeFor(const Json& bound, bool suits, std::string_view types) {
  if (suits) return;
  failAt(bound, ErrorCode::InvalidValue, fmt::format(R"("{}" bounds only {})", bound.key(), types));
}

void readChoices(Param& param, const Json& value, ObjectReader& /*reader*/) {
  constexpr size_t kMostChoices = 256;
  Param& bounded = boundedValue(param);
  needTypeFor(value, bounded.type != ParamType::Object, "single values, or a list of them");
  const std::span<const Json> choices = readArray(value, "an array of values");
  if (choices.empty() || choices.size() > kMostChoices) {
    failValue(value, fmt::format("from 1 to {} values", kMostChoices));
  }
  for (const Json& choice : choices) checkScalar(bounded.type, choice);
  bounded.bounds.choices = &value;
}

template <auto kEnd>
void readEndOfRange(Param& param, const Json& value, ObjectReader& /*reader*/) {
  Param& bounded = boundedValue(param);
  needTypeFor(value, bounded.type == ParamType::Number, R"(numbers; a length has "maxLength")");
  checkScalar(ParamType::Number, value);
  ParamBounds& bounds = bounded.bounds;
  bounds.*kEnd = value.number();
  if (bounds.min && bounds.max && *bounds.max < *bounds.min) {
    failValue(value, fmt::format(R"(at least "min", {})", *bounds.min));
  }
}

void readMaxLength(Param& param, const Json& value, ObjectReader& /*reader*/) {
  const ParamType type = param.type;
  needTypeFor(value,
              type == ParamType::String || type == ParamType::Asset || type == ParamType::List,
              "a string, an asset or a list");
  param.bounds.maxLength = readInteger(value, kNotNegative);
}

constexpr Kind kParamChoices{.schema = R"({"type": ["array", "null"], "minItems": 1})"};
constexpr Kind kEndOfRange{.schema = R"({"type": ["number", "null"]})"};
constexpr Kind kParamLength{.schema = R"({"type": ["integer", "null"], "minimum": 0})"};

constexpr Row kParamRows[] = {
    step<readParamType>(),
    fieldReadBy<keepDefault>("default", kAnyValue,
                             "Without one, the param is required unless it is optional."),
    field<&Param::optional>("optional", kPlainBoolean, "It may be left out.").byDefault("false"),
    step<readItemsOfList>(kListParamFields),
    fieldReadBy<readChoices>("enum", kParamChoices, "The only values that it may have."),
    fieldReadBy<readEndOfRange<&ParamBounds::min>>("min", kEndOfRange, "The least number."),
    fieldReadBy<readEndOfRange<&ParamBounds::max>>("max", kEndOfRange, "The greatest number."),
    fieldReadBy<readMaxLength>("maxLength", kParamLength,
                               "The most characters in a string, or items in a list."),
};
constexpr Table<Param> kParamFields{
    {.noun = "a param",
     .manual = "templates.md#params",
     .schema = R"({"required": ["type"], "properties": {"type": "@paramType"}})"},
    kParamRows};

Param readDeclaration(const Json& json) {
  Param param{.name = json.key(), .json = &json};
  if (json.kind() == Json::Kind::String) {
    param.type = readChoice(json, kParamTypes);
    if (param.type == ParamType::List) param.parts.push_back({.json = &json});
  } else {
    const Limits unused;
    ReadContext context(unused);
    readObjectInto(kParamFields, param, json, context);
  }
  if (param.fallback) {
    amendErrors([&] { checkParamValue(param, *param.fallback); },
                [&](Error& error) { error.pointer = param.fallback->pointer(); });
  }
  return param;
}

}  // namespace

constexpr Kind kParam{.name = "param",
                      .schema = R"({"anyOf": ["@item", "@object"]})",
                      .table = &kParamFields,
                      .item = &kParamType};

const Param* Param::field(std::string_view key) const {
  const auto found = std::ranges::find(parts, key, &Param::name);
  return found == parts.end() ? nullptr : &*found;
}

Param readParams(const Json* params) {
  if (!params) return {.type = ParamType::Object, .declaresKeys = true};
  Param all = readFieldDeclarations(*params);
  for (const Param& param : all.parts) {
    if (std::ranges::count(kReservedNames, param.name) == 0) continue;
    failAt(*param.json, ErrorCode::InvalidValue,
           fmt::format("{} cannot name a param, because URLs use these: {}", quote(param.name),
                       listNames(kReservedNames)));
  }
  return all;
}

}  // namespace offstage::protocol
