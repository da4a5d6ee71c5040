#include "protocol/templates/scope.hpp"

#include <fmt/core.h>

#include "protocol/base/error.hpp"
#include "protocol/templates/param_checks.hpp"

namespace offstage::protocol {
namespace {

// `written` is the whole name, of which `key` is the last step.
Binding fieldOf(const Binding& object, std::string_view key, std::string_view written) {
  const Json* value = object.value ? object.value->find(key) : nullptr;
  if (object.param->takesAnyKey()) return {nullptr, value};
  if (const Param* field = object.param->field(key)) {
    return {field, value ? value : field->fallback};
  }
  throw Error(ErrorCode::InvalidValue, fmt::format("{} is not declared{}", quote(written),
                                                   suggestField(*object.param, key)));
}

}  // namespace

bool Binding::holds() const {
  if (!value) return false;
  if (value->kind() == Json::Kind::Boolean) return value->boolean();
  if (value->kind() == Json::Kind::String) return !value->string().empty();
  return value->kind() == Json::Kind::Number || !value->items().empty();
}

Binding Scope::find(std::string_view name) const {
  constexpr std::string_view kItemKey = "item.";
  if (item.param) {
    if (name == "item") return item;
    if (name == "index") return {nullptr, index};
    if (name.starts_with(kItemKey)) {
      if (item.param->type == ParamType::Object) {
        return fieldOf(item, name.substr(kItemKey.size()), name);
      }
      throw Error(ErrorCode::InvalidValue,
                  fmt::format(R"({} needs a list of objects; declare their keys in its "items")",
                              quote(name)));
    }
  }
  return fieldOf(params, name, name);
}

}  // namespace offstage::protocol
