#include "protocol/templates/arguments.hpp"

#include <fmt/core.h>
#include <simdjson.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "protocol/json/values.hpp"
#include "protocol/templates/param_checks.hpp"

namespace offstage::protocol {
namespace {

void checkDeclared(const Param& declared, std::string_view name) {
  if (declared.field(name)) return;
  std::string pointer = "/params";
  appendToPointer(pointer, name);
  throw Error(ErrorCode::UnknownKey,
              fmt::format("Unknown param {}{}", quote(name), suggestField(declared, name)),
              pointer);
}

void checkAllDeclared(const Param& declared, const ParamValues& given) {
  for (const auto& [name, text] : given.texts) checkDeclared(declared, name);
  for (const std::string& name : given.formFields) checkDeclared(declared, name);
  for (const Json* object : given.objects) {
    if (object->kind() != Json::Kind::Object) failType(*object, "an object of params by name");
    for (const Json& member : object->items()) {
      if (!isIgnored(member)) checkDeclared(declared, member.key());
    }
  }
}

std::vector<std::string_view> textsFor(const Param& param, const ParamValues& given) {
  std::vector<std::string_view> texts;
  for (const auto& [name, text] : given.texts) {
    if (name == param.name) texts.push_back(text);
  }
  const auto hasValue = [&](const Json* object) { return object->find(param.name) != nullptr; };
  if (!texts.empty() || std::ranges::any_of(given.objects, hasValue)) return texts;
  for (const auto& [name, bytes] : given.formParts) {
    if (name != param.name) continue;
    // A browser sends a field that was left blank as an empty part.
    if (bytes.empty() && param.type != ParamType::String) continue;
    const ParamType type = param.type == ParamType::List ? param.item().type : param.type;
    texts.push_back(type == ParamType::Asset ? param.name : bytes);
  }
  return texts;
}

}  // namespace

Arguments::Arguments(const Param& declared, const ParamValues& given, const Limits& limits)
    : limits_(limits) {
  checkAllDeclared(declared, given);
  const std::span<Json> values = builder_.allocate(declared.parts.size());
  JsonBuilder::setObject(object_, values);
  for (size_t i = 0; i < values.size(); ++i) {
    const Param& param = declared.parts[i];
    Json& value = values[i];
    JsonBuilder::placeInObject(value, object_, param.name);
    readTexts(param, given, value);
    for (const Json* object : given.objects) {
      if (const Json* member = object->find(param.name)) value = *member;
    }
    if (!isAbsent(value)) {
      checkParamValue(param, value);
    } else if (!param.fallback && !param.optional) {
      failAt(*param.json, ErrorCode::MissingKey,
             fmt::format("Got no value for the param {}, which has no default", quote(param.name)));
    }
  }
}

void Arguments::readTexts(const Param& param, const ParamValues& given, Json& value) {
  const std::vector<std::string_view> texts = textsFor(param, given);
  for (const std::string_view text : texts) {
    if (!simdjson::validate_utf8(text.data(), text.size())) {
      failAt(*param.json, ErrorCode::InvalidValue,
             fmt::format("The param {} is {}, which is not UTF-8", quote(param.name), quote(text)));
    }
  }
  if (texts.empty()) return;
  if (param.type != ParamType::List) {
    if (texts.size() == 1) return readText(param, texts.front(), value);
    failAt(*param.json, ErrorCode::DuplicateKey,
           fmt::format("The param {} is given {} times; only a list may repeat", quote(param.name),
                       texts.size()));
  }
  const std::span<Json> items = builder_.allocate(texts.size());
  JsonBuilder::setArray(value, items);
  for (size_t i = 0; i < items.size(); ++i) {
    readText(param.item(), texts[i], items[i]);
    JsonBuilder::placeInArray(items[i], value, i);
  }
}

// A text that does not read as its type stays a string, for checkParamValue to refuse.
void Arguments::readText(const Param& param, std::string_view text, Json& value) {
  JsonBuilder::setString(value, text);
  if (param.type == ParamType::Number) {
    double number = 0;
    const auto [stop, failure] = std::from_chars(text.begin(), text.end(), number);
    if (failure == std::errc() && stop == text.end() && std::isfinite(number)) {
      JsonBuilder::setNumber(value, number);
    }
  } else if (param.type == ParamType::Boolean) {
    if (text == "true" || text == "1") JsonBuilder::setBoolean(value, true);
    if (text == "false" || text == "0") JsonBuilder::setBoolean(value, false);
  } else if ((param.type == ParamType::Object && text.starts_with('{')) ||
             (param.type == ParamType::List && text.starts_with('['))) {
    value = parsed_.emplace_back(text, limits_).root();
  }
}

void checkSomeValues(Param declared, const ParamValues& given, const Limits& limits) {
  for (Param& param : declared.parts) param.optional = true;
  const Arguments checked(declared, given, limits);
}

}  // namespace offstage::protocol
