#pragma once

#include <optional>
#include <span>

#include "renderer/assets/asset.hpp"
#include "renderer/support/cache_budget.hpp"
#include "renderer/support/lasting_cache.hpp"
#include "renderer/text/fonts/faces/bitmap_face.hpp"
#include "renderer/text/fonts/faces/document_font.hpp"
#include "renderer/text/fonts/faces/open_type_face.hpp"
#include "renderer/text/fonts/installed_families.hpp"
#include "renderer/text/fonts/word_cache.hpp"

namespace offstage::renderer {

struct FontRequest {
  int weight = 400;
  bool italic = false;
  std::span<const protocol::AxisSetting> axes;
  double opticalSize = 0;  // For an axis without a value.
};

inline double opticalSizeOf(const protocol::Span& span) {
  return span.size.value_or(OpenTypeFace::kDefaultSize);
}

// Opens fonts, keeps them between renders, and picks a family's face by the rules of CSS.
class FontLibrary {
 public:
  explicit FontLibrary(const CacheBudget& budget = CacheBudget()) : budget_(budget) {}

  // Throws unless the file is a usable font.
  DocumentFont open(const protocol::FontDeclaration& declaration, const AssetPtr& file,
                    const FindFontPage& findPage);

  // Empty if the document has no such family. Files that match equally well all count, since web
  // fonts often come as a file for each alphabet.
  std::vector<FacePtr> documentFaces(std::span<const DocumentFont> fonts, std::string_view family,
                                     FontRequest request);

  // Null if the machine has no such family.
  FacePtr installedFace(std::string_view family, FontRequest request);

  WordCache& words() { return words_; }

 private:
  struct PageKind {
    static size_t byteSize() { return 0; }

    bool grey = false;
  };

  std::shared_ptr<const FontSet> read(const AssetPtr& file);
  BitmapFace::Page openPage(const BitmapFont::Page& page, const FindFontPage& findPage);
  FontSet openInstalled(const std::string& key);
  FacePtr faceOf(const FontPtr& font, const FontTraits& traits, FontRequest request);

  CacheBudget budget_;
  FreeType freeType_ = startFreeType();
  std::optional<InstalledFamilies> installedFamilies_;
  LastingCache<FontSet> documentFiles_{budget_, 192 << 20};
  LastingCache<BitmapFont> bitmapFonts_{budget_, 64 << 20};
  LastingCache<PageKind> pageKinds_{budget_, 1 << 20};
  LastingCache<FontSet> openFamilies_{budget_, 32 << 20};
  LastingCache<OpenTypeFace> faces_{budget_, 64 << 20};
  WordCache words_{budget_};
};

}  // namespace offstage::renderer
