#pragma once

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <string>

#include "protocol/read/read_document.hpp"
#include "protocol/templates/expansion.hpp"
#include "tests/protocol/outcome.hpp"

namespace offstage {

using Texts = decltype(ParamValues::texts);

inline nlohmann::json valueOf(const Json& json) {
  if (json.kind() == Json::Kind::Null) return nullptr;
  if (json.kind() == Json::Kind::Boolean) return json.boolean();
  if (json.kind() == Json::Kind::Number) return json.number();
  if (json.kind() == Json::Kind::String) return json.string();
  const bool isArray = json.kind() == Json::Kind::Array;
  auto value = isArray ? nlohmann::json::array() : nlohmann::json::object();
  for (const Json& item : json.items()) {
    (isArray ? value[value.size()] : value[std::string(item.key())]) = valueOf(item);
  }
  return value;
}

inline std::string templateWith(std::string_view params, std::string_view entries) {
  return fmt::format(R"({{"width": 8, "height": 8, "params": {{{}}}, "draw": [{}]}})", params,
                     entries);
}

// The expanded `draw`, without reading it as a document.
inline nlohmann::json drawOf(std::string_view text, std::string_view values, Texts texts = {}) {
  const JsonTree tree(text, {});
  const JsonTree given(values, {});
  const ParamValues params{std::move(texts), {&given.root()}};
  return valueOf(Expansion(tree.root(), params, {}).root())["draw"];
}

inline std::string outcomeWith(std::string_view text, std::string_view values, Texts texts = {},
                               const Limits& limits = {}) {
  const JsonTree tree(text, {});
  const JsonTree given(values, {});
  const ParamValues params{std::move(texts), {&given.root()}};
  return outcomeOfStep(
      [&] { readDocument(Expansion(tree.root(), params, limits).root(), limits); });
}

}  // namespace offstage
