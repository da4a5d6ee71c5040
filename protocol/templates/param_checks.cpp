#include "protocol/templates/param_checks.hpp"

#include <fmt/core.h>

#include <vector>

#include "protocol/base/blame.hpp"
#include "protocol/base/spelling.hpp"
#include "protocol/json/values.hpp"

namespace offstage::protocol {
namespace {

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
    } else {
      checkScalar(std::nullopt, member);
    }
  }
  for (const Param& field : param.parts) {
    if (field.fallback || field.optional || value.find(field.name)) continue;
    failAt(value, ErrorCode::MissingKey,
           fmt::format("Got an item without {}, which it needs", quote(field.name)));
  }
}

void checkValue(const Param& param, const Json& value) {
  if (param.type == ParamType::Object) return checkItemObject(param, value);
  if (param.type == ParamType::List) {
    for (const Json& item : readArray(value, "a list")) checkValue(param.item(), item);
  } else {
    checkScalar(param.type, value);
  }
  checkSize(param.bounds, value);
  checkChoice(param.bounds, value, param.type == ParamType::Color);
}

}  // namespace

void checkKeyCount(const Json& object) {
  if (object.items().size() <= kMostParams) return;
  failAt(object, ErrorCode::LimitExceeded,
         fmt::format("Got {} names; the limit is {}", object.items().size(), kMostParams));
}

void checkScalar(std::optional<ParamType> type, const Json& value) {
  const Json::Kind kind = value.kind();
  if (type == ParamType::String || type == ParamType::Asset) readString(value);
  if (type == ParamType::Number && kind != Json::Kind::Number) failType(value, "a number");
  if (type == ParamType::Boolean) readBoolean(value);
  if (type == ParamType::Color) readColor(value);
  if (kind == Json::Kind::Array || kind == Json::Kind::Object) {
    failType(value, "a string, a number or a boolean");
  }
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
