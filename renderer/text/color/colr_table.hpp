#pragma once

#include <optional>

#include "protocol/base/color.hpp"
#include "renderer/support/table_bytes.hpp"

namespace offstage::renderer {

// Finds records in a font's COLR and CPAL tables. FreeType and HarfBuzz read version 1 only in
// newer releases than Debian 12's, or only in part.
class ColrTable {
 public:
  // Version 0: records of a glyph and a palette index.
  struct PlainLayers {
    TableBytes records;
    uint32_t count = 0;
  };

  ColrTable() = default;
  ColrTable(std::string_view colr, std::string_view cpal) : colr_(colr), cpal_(cpal) {}

  TableBytes bytes() const { return colr_; }
  bool has(uint32_t glyph) const { return !paintOf(glyph).empty() || layersOf(glyph).count > 0; }

  PlainLayers layersOf(uint32_t glyph) const;
  // Version 1. The first two are empty if the glyph has none.
  TableBytes paintOf(uint32_t glyph) const;
  TableBytes clipBoxOf(uint32_t glyph) const;
  TableBytes layer(uint64_t index) const;

  // From the first palette. Absent for the index that stands for the colour of the text.
  std::optional<Color> color(uint32_t index) const;

 private:
  // The list whose offset is stored here in the header. Empty in a table of version 0.
  TableBytes version1List(size_t offset) const;

  TableBytes colr_;
  TableBytes cpal_;
};

}  // namespace offstage::renderer
