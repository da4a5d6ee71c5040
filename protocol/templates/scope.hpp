#pragma once

#include <string_view>

#include "protocol/templates/param.hpp"

namespace offstage::protocol {

// What a name stands for.
struct Binding {
  // Whether `if` keeps its object: the value is neither absent, false nor empty.
  bool holds() const;

  const Param* param = nullptr;  // Null for `index`, and for a key that an item need not declare.
  const Json* value = nullptr;   // Null if absent.
};

// The names that mean something at one place in a template.
struct Scope {
  // Throws InvalidValue, with no pointer, if the name is not declared.
  Binding find(std::string_view name) const;

  Binding params;
  Binding item;  // Of the innermost `each`. Outside of one, it has no param.
  const Json* index = nullptr;
};

}  // namespace offstage::protocol
