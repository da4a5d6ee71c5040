#include "protocol/templates/param.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>

#include "protocol/base/blame.hpp"
#include "protocol/base/spelling.hpp"
#include "protocol/fields/rows.hpp"

namespace offstage::protocol {
namespace {

constexpr Choice<ParamType> kParamTypes[] = {
    {"string", ParamType::String}, {"number", ParamType::Number}, {"boolean", ParamType::Boolean},
    {"color", ParamType::Color},   {"asset", ParamType::Asset},   {"list", ParamType::List}};

// A URL has its own use for these.
constexpr std::array<std::string_view, 4> kReservedNames{"sig", "exp", "response", "trace"};

void checkKeyCount(const Json& object) {
  if (object.items().size() <= kMostParams) return;
  failAt(object, ErrorCode::LimitExceeded,
         fmt::format("Got {} names; the limit is {}", object.items().size(), kMostParams));
}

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

// A type, as a name or as {"type": name}; or else the declarations of an object's keys.
Param readItems(const Json& json) {
  const Json* type = json.find("type");
  const bool onlyType = type && type->kind() == Json::Kind::String && json.items().size() == 1;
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

void allowItems(Param& param, ObjectReader& reader) {
  if (param.type == ParamType::List) reader.read(kListParamFields, param);
}

constexpr Row kParamRows[] = {
    step<readParamType>(),
    fieldReadBy<keepDefault>("default", kAnyValue,
                             "Without one, the param is required unless it is optional."),
    field<&Param::optional>("optional", kPlainBoolean, "It may be left out.").byDefault("false"),
    step<allowItems>(kListParamFields),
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
  } else {
    const Limits unused;
    ReadContext context(unused);
    readObjectInto(kParamFields, param, json, context);
  }
  if (param.type == ParamType::List) {
    const Json* items = json.find("items");
    param.parts.push_back(items ? readItems(*items) : Param{.json = &json});
  }
  if (param.fallback) {
    amendErrors([&] { checkParamValue(param, *param.fallback); },
                [&](Error& error) { error.pointer = param.fallback->pointer(); });
  }
  return param;
}

void checkValue(const Param& param, const Json& value);

void checkItemObject(const Param& param, const Json& value) {
  if (value.kind() != Json::Kind::Object) failType(value, "an object");
  checkKeyCount(value);
  for (const Json& member : value.items()) {
    if (isIgnored(member)) continue;
    if (const Param* field = param.field(member.key())) {
      checkValue(*field, member);
    } else if (!param.takesAnyKey()) {
      failAt(
          member, ErrorCode::UnknownKey,
          fmt::format("Unknown key {}{}", quote(member.key()), suggestField(param, member.key())));
    } else if (member.kind() == Json::Kind::Array || member.kind() == Json::Kind::Object) {
      failType(member, "a string, a number or a boolean");
    }
  }
  for (const Param& field : param.parts) {
    if (field.fallback || field.optional || value.find(field.name)) continue;
    failAt(value, ErrorCode::MissingKey,
           fmt::format("Got an item without {}, which it needs", quote(field.name)));
  }
}

void checkValue(const Param& param, const Json& value) {
  switch (param.type) {
    case ParamType::String:
    case ParamType::Asset:
      readString(value);
      return;
    case ParamType::Number:
      if (value.kind() != Json::Kind::Number) failType(value, "a number");
      return;
    case ParamType::Boolean:
      readBoolean(value);
      return;
    case ParamType::Color:
      readColor(value);
      return;
    case ParamType::List:
      for (const Json& item : readArray(value, "a list")) checkValue(param.item(), item);
      return;
    case ParamType::Object:
      return checkItemObject(param, value);
  }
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

void checkParamValue(const Param& param, const Json& value) {
  const auto blameParam = [&](Error& error) {
    const std::string start = value.pointer();
    const std::string inside =
        error.pointer.starts_with(start) ? error.pointer.substr(start.size()) : "";
    error.detail =
        fmt::format("{} (in the param {})", error.detail, quote(std::string(param.name) + inside));
    error.pointer = param.json->pointer();
  };
  amendErrors([&] { checkValue(param, value); }, blameParam);
}

std::string suggestField(const Param& object, std::string_view written) {
  if (object.parts.empty()) return ". None is declared";
  std::vector<std::string_view> names;
  names.reserve(object.parts.size());
  for (const Param& field : object.parts) names.push_back(field.name);
  return fmt::format("{}. Allowed: {}", didYouMean(nearestName(written, names)), listNames(names));
}

}  // namespace offstage::protocol
