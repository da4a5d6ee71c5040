#pragma once

#include <map>
#include <string_view>
#include <utility>
#include <vector>

#include "protocol/fields/table.hpp"

namespace offstage::protocol {

// A field, and the table that has its row.
struct ListedField {
  std::string_view parent;  // The key that leads to its object, past any arrays.
  const FieldTable* table;
  const Row* row;
};

// Every field that can be reached from `root`, once for each key that leads to its object.
std::vector<ListedField> listFields(const Kind& root);

// The Traits of fields by their keys, for code that handles JSON before the reader does. That code
// does not know an object's "type", so it gets what any of the types says.
class FieldIndex {
 public:
  explicit FieldIndex(const Kind& root);

  Traits traitsOf(std::string_view parent, std::string_view key) const;
  // Where the field implies none, this is that of the same key in another object. The document is
  // wrong then, and this lets it reach the reader, which can say what was meant.
  ImpliedArray impliedArrayOf(std::string_view parent, std::string_view key) const;

  // These take a key in any object. The first also takes an animation's path that ends in one.
  bool namesAsset(std::string_view key) const;
  bool takesOnlyText(std::string_view key) const;

 private:
  Traits traitsOfKey(std::string_view key) const;

  std::map<std::pair<std::string_view, std::string_view>, Traits> byParentAndKey_;
  std::map<std::string_view, Traits> byKey_;
  std::vector<std::string_view> assetKeys_;
};

}  // namespace offstage::protocol
