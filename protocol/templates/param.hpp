#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/fields/kind.hpp"
#include "protocol/json/json.hpp"
#include "protocol/templates/bounds.hpp"

namespace offstage::protocol {

// An Object is only ever an item of a list, or the params as a whole.
enum class ParamType { String, Number, Boolean, Color, Asset, List, Object };

// Bounds the search for a name, among params and among the keys of an item.
constexpr size_t kMostParams = 256;

// What a template declares about one value.
struct Param {
  const Param& item() const { return parts.front(); }
  const Param* field(std::string_view key) const;
  // An object whose keys were not declared. They hold strings, numbers and booleans.
  bool takesAnyKey() const { return type == ParamType::Object && !declaresKeys; }

  std::string_view name;
  const Json* json = nullptr;
  ParamType type = ParamType::String;
  const Json* fallback = nullptr;  // The `default`.
  bool optional = false;
  bool declaresKeys = false;
  ParamBounds bounds;
  std::vector<Param> parts;  // A list's item, or an object's fields.
};

// A declaration, for the schema.
extern const Kind kParam;

// Reads a document's `params` as the fields of one object. Null declares none.
Param readParams(const Json* params);

}  // namespace offstage::protocol
