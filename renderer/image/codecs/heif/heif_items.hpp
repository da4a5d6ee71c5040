#pragma once

#include <map>
#include <string>

#include "renderer/image/codecs/heif/boxes.hpp"

namespace offstage::renderer {

// An image, or other data, in a HEIF file. Its views point into the file.
struct HeifItem {
  struct Reference {
    std::string_view type;
    uint32_t item;
  };

  // Throws InvalidAsset if the file lacks some of it.
  std::string data() const;
  std::vector<uint32_t> referencesOf(std::string_view kind) const;

  std::string_view type;
  std::vector<IsoBox> properties;  // In the order in which they apply.
  std::vector<Reference> references;
  std::vector<std::string_view> extents;
  bool isCutShort = false;
};

// What the `meta` box says. Throws InvalidAsset or UnsupportedFormat.
class HeifItems {
 public:
  explicit HeifItems(std::string_view file);

  uint32_t primary() const { return primary_; }
  const HeifItem& at(uint32_t id) const;
  const std::map<uint32_t, HeifItem>& all() const { return items_; }

 private:
  void readTypes(BoxFields iinf);
  void readLocations(BoxFields iloc, std::string_view file, std::string_view inlineData);
  void readReferences(BoxFields iref);
  void readProperties(BoxFields ipma, const std::vector<IsoBox>& properties);
  // Null for one that `iinf` does not list.
  HeifItem* find(uint64_t id);

  uint32_t primary_ = 0;
  std::map<uint32_t, HeifItem> items_;
};

}  // namespace offstage::renderer
