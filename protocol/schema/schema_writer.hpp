#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "protocol/fields/table.hpp"

namespace offstage::protocol {

struct SchemaOutline {
  std::string_view title;
  const Kind* root;
  // Those that a Kind::schema names, but that no row leads to.
  std::vector<const Kind*> otherKinds;
  // JSON for $defs. It gives "notes", "boolean", "integer" and "anyNumber", and may add more.
  std::string definitions;
  bool boundsNumbers = false;  // Named kinds of number state kLargestNumber.
  bool linksToManual = false;  // Each property has "manual": "PAGE#SECTION".
};

// Kinds and tables that have a name go under $defs. Throws if a name is used but not defined.
std::string writeSchema(const SchemaOutline& outline);

}  // namespace offstage::protocol
