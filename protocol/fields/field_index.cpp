#include "protocol/fields/field_index.hpp"

#include <algorithm>
#include <set>

namespace offstage::protocol {
namespace {

class FieldLister {
 public:
  void addKind(const Kind& kind, std::string_view key) {
    if (kind.table) addTable(*kind.table, key);
    if (kind.item) addKind(*kind.item, key);
  }

  std::vector<ListedField> fields;

 private:
  void addTable(const FieldTable& table, std::string_view parent) {
    if (!seen_.emplace(parent, &table).second) return;
    for (const Row& row : table.rows()) {
      if (row.included) addTable(*row.included, parent);
      for (const Variant& variant : row.variants) addTable(*variant.table, parent);
      if (row.name.empty()) continue;
      fields.push_back({parent, &table, &row});
      addKind(row.kind, row.name);
    }
  }

  std::set<std::pair<std::string_view, const FieldTable*>> seen_;
};

void addTraits(Traits& all, const Traits& more) {
  all.colors |= more.colors;
  all.units |= more.units;
  all.jumps |= more.jumps;
  all.asset |= more.asset;
  all.onlyText |= more.onlyText;
  all.ownNames |= more.ownNames;
  if (all.implied.size == 0) all.implied = more.implied;
}

}  // namespace

std::vector<ListedField> listFields(const Kind& root) {
  FieldLister lister;
  lister.addKind(root, "");
  return std::move(lister.fields);
}

FieldIndex::FieldIndex(const Kind& root) {
  // A parent is listed before its fields.
  for (const auto& [parent, table, row] : listFields(root)) {
    const Traits& traits = row->kind.traits;
    addTraits(byParentAndKey_[{parent, row->name}], traits);
    if (!traitsOfKey(parent).ownNames) addTraits(byKey_[row->name], traits);
    if (traits.asset && !namesAsset(row->name)) assetKeys_.push_back(row->name);
  }
}

Traits FieldIndex::traitsOfKey(std::string_view key) const {
  const auto found = byKey_.find(key);
  return found == byKey_.end() ? Traits{} : found->second;
}

Traits FieldIndex::traitsOf(std::string_view parent, std::string_view key) const {
  const auto own = byParentAndKey_.find({parent, key});
  if (own != byParentAndKey_.end()) return own->second;
  // Keys that the user names, as in `uniforms`, hold what their object does.
  const Traits outer = traitsOfKey(parent);
  return {.colors = outer.ownNames && outer.colors};
}

ImpliedArray FieldIndex::impliedArrayOf(std::string_view parent, std::string_view key) const {
  const ImpliedArray own = traitsOf(parent, key).implied;
  return own.size > 0 || traitsOfKey(parent).ownNames ? own : traitsOfKey(key).implied;
}

bool FieldIndex::namesAsset(std::string_view key) const {
  // A path may end in an index, as "shader.channels.0" does.
  const size_t last = key.find_last_not_of("0123456789");
  if (last != std::string_view::npos && key[last] == '.') key = key.substr(0, last);
  return std::any_of(assetKeys_.begin(), assetKeys_.end(), [key](std::string_view asset) {
    return key.ends_with(asset) &&
           (key.size() == asset.size() || key[key.size() - asset.size() - 1] == '.');
  });
}

bool FieldIndex::takesOnlyText(std::string_view key) const { return traitsOfKey(key).onlyText; }

}  // namespace offstage::protocol
