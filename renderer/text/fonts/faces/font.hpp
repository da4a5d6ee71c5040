#pragma once

#include <freetype/freetype.h>
#include <hb-ot.h>

#include <string>
#include <vector>

#include "protocol/model/text.hpp"
#include "renderer/assets/asset.hpp"
#include "renderer/text/color/colr_table.hpp"
#include "renderer/text/fonts/faces/blob.hpp"
#include "renderer/text/fonts/faces/feature_tables.hpp"

namespace offstage::renderer {

// Shared, because every font must be closed before the library is.
using FreeType = std::shared_ptr<FT_LibraryRec_>;

FreeType startFreeType();

// What CSS matches a font by.
struct FontTraits {
  int minWeight = 400;  // The two differ in a variable font.
  int maxWeight = 400;
  bool upright = true;  // A variable font may be both.
  bool italic = false;
  int widthClass = 5;  // From 1 to 9, where 5 is normal.
};

// One OpenType font of a file. HarfBuzz reads its layout tables and FreeType its glyphs.
struct Font {
  bool isColor() const { return hasColorBitmaps || !colr.bytes().empty(); }
  size_t unpackedBytes() const { return unpacked ? bytesOf(unpacked).size() : 0; }

  FreeType library;
  AssetPtr asset;  // Null for an installed font, whose file is mapped.
  Blob file;
  Blob unpacked;  // Null unless the file is a WOFF.
  Handle<FT_FaceRec_, FT_Done_Face> glyphs;
  Handle<hb_face_t, hb_face_destroy> tables;
  mutable FeatureTables featureTables;
  ColrTable colr;
  bool hasColorBitmaps = false;
  bool hasSvg = false;
  std::string family;
  Digest digest;
  FontTraits traits;
  std::vector<hb_ot_var_axis_info_t> axes;
  long fontsInFile = 1;
  size_t heapBytes = 0;  // Apart from the asset, which the fonts of a collection share.
};

using FontPtr = std::shared_ptr<const Font>;

struct FontSet {
  std::vector<FontPtr> fonts;

  size_t byteSize() const;
};

// The fonts in a TTF, OTF, TTC, WOFF or WOFF2 file. Throws an Error that names the file.
FontSet readFonts(const FreeType& library, const AssetPtr& asset);

struct FontLocation {
  std::string path;
  int index = 0;  // In a collection.

  auto operator<=>(const FontLocation&) const = default;
};

// Leaves out those that are absent or unusable.
FontSet openFonts(const FreeType& library, const std::vector<FontLocation>& locations);

}  // namespace offstage::renderer
