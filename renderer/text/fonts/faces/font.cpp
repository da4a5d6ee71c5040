#include "renderer/text/fonts/faces/font.hpp"

#include <fmt/core.h>
#include <freetype/tttables.h>

#include <algorithm>
#include <array>

#include "protocol/base/error.hpp"
#include "renderer/text/fonts/faces/woff.hpp"

namespace offstage::renderer {
namespace {

constexpr size_t kMaxUnpackedBytes = 64 << 20;
constexpr int kMaxFontsInFile = 256;

[[noreturn]] void refuseFont(ErrorCode code, std::string_view name, std::string_view problem) {
  throw Error(code, fmt::format("the font {} {}", quote(name), problem));
}

[[noreturn]] void refuseDamagedFont(std::string_view name) {
  refuseFont(ErrorCode::InvalidAsset, name, "is damaged or cut short");
}

void checkUnpackedSize(std::string_view name, size_t bytes) {
  if (bytes <= kMaxUnpackedBytes) return;
  refuseFont(ErrorCode::LimitExceeded, name,
             fmt::format("unpacks to {} bytes; the limit is {}", bytes, kMaxUnpackedBytes));
}

void checkWoffSize(std::string_view name, std::string_view bytes) {
  try {
    checkUnpackedSize(name, unpackedSizeOfWoff(bytes));
  } catch (const DamagedTable&) {
    refuseDamagedFont(name);
  }
}

void checkFontHeader(std::string_view name, std::string_view bytes) {
  constexpr std::array<std::string_view, 4> kSignatures{std::string_view("\0\1\0\0", 4), "true",
                                                        "OTTO", "ttcf"};
  if (isWoff(bytes)) {
    checkWoffSize(name, bytes);
  } else if (std::ranges::count(kSignatures, bytes.substr(0, 4)) == 0) {
    refuseFont(ErrorCode::UnsupportedFormat, name,
               "is not a TTF, OTF, TTC, WOFF, WOFF2 or BMFont file");
  }
}

void openGlyphs(Font& font, std::string_view name, std::string_view bytes, int index) {
  FT_Face glyphs = nullptr;
  if (FT_New_Memory_Face(font.library.get(), reinterpret_cast<const FT_Byte*>(bytes.data()),
                         bytes.size(), index, &glyphs) != 0) {
    refuseDamagedFont(name);
  }
  font.glyphs.reset(glyphs);
}

// HarfBuzz cannot read WOFF, but FreeType hands out the plain font that it unpacked. Opening that
// in its place frees FreeType's own copy.
void openWoff(Font& font, std::string_view name, int index) {
  const std::string mended = withAcceptedSize(bytesOf(font.file));
  openGlyphs(font, name, mended.empty() ? bytesOf(font.file) : mended, index);
  font.fontsInFile = font.glyphs->num_faces;
  FT_ULong size = 0;
  if (FT_Load_Sfnt_Table(font.glyphs.get(), 0, 0, nullptr, &size) != 0) refuseDamagedFont(name);
  checkUnpackedSize(name, size);
  auto bytes = std::make_unique<std::string>(size, '\0');
  char* data = bytes->data();
  if (FT_Load_Sfnt_Table(font.glyphs.get(), 0, 0, reinterpret_cast<FT_Byte*>(data), &size) != 0) {
    refuseDamagedFont(name);
  }
  font.unpacked.reset(hb_blob_create(data, size, HB_MEMORY_MODE_READONLY, bytes.release(),
                                     [](void* owner) { delete static_cast<std::string*>(owner); }));
  openGlyphs(font, name, {data, size}, 0);
  font.tables.reset(hb_face_create(font.unpacked.get(), 0));
}

// What the two libraries allocate once every glyph and lookup has been used.
size_t parsedBytes(const Font& font) {
  constexpr size_t kBytesPerFont = 64 << 10;
  constexpr size_t kBytesPerGlyph = 32;
  size_t bytes = kBytesPerFont + kBytesPerGlyph * font.glyphs->num_glyphs;
  for (const char* table : {"GSUB", "GPOS", "HVAR", "name"}) {
    bytes += 2 * tableOf(font.tables.get(), hb_tag_from_string(table, 4)).size();
  }
  return bytes;
}

// Both libraries open a file that ends early: FreeType drops the cut table and HarfBuzz trims it.
bool hasCutTable(const Font& font) {
  std::array<hb_tag_t, 64> tags{};
  unsigned count = tags.size();
  hb_face_get_table_tags(font.tables.get(), 0, &count, tags.data());
  return std::any_of(tags.begin(), tags.begin() + count, [&](hb_tag_t tag) {
    FT_ULong size = 0;
    FT_Load_Sfnt_Table(font.glyphs.get(), tag, 0, nullptr, &size);
    return size != tableOf(font.tables.get(), tag).size();
  });
}

void checkDrawable(const Font& font, std::string_view name) {
  if (hasCutTable(font)) refuseDamagedFont(name);
  if (!FT_IS_SCALABLE(font.glyphs) && !font.hasColorBitmaps) {
    refuseFont(ErrorCode::InvalidAsset, name, "has neither outlines nor colour bitmaps");
  }
}

void findColorTables(Font& font) {
  const std::string_view palettes = tableOf(font.tables.get(), HB_TAG('C', 'P', 'A', 'L'));
  if (!palettes.empty())
    font.colr = {tableOf(font.tables.get(), HB_TAG('C', 'O', 'L', 'R')), palettes};
  font.hasColorBitmaps =
      !FT_IS_SCALABLE(font.glyphs) && FT_HAS_COLOR(font.glyphs) && FT_HAS_FIXED_SIZES(font.glyphs);
  font.hasSvg = !tableOf(font.tables.get(), HB_TAG('S', 'V', 'G', ' ')).empty();
}

FontTraits traitsOf(const Font& font) {
  FontTraits traits;
  traits.italic = (font.glyphs->style_flags & FT_STYLE_FLAG_ITALIC) != 0;
  traits.upright = !traits.italic;
  int weight = (font.glyphs->style_flags & FT_STYLE_FLAG_BOLD) != 0 ? 700 : 400;
  if (const auto* os2 = static_cast<TT_OS2*>(FT_Get_Sfnt_Table(font.glyphs.get(), FT_SFNT_OS2))) {
    if (os2->usWeightClass != 0) weight = os2->usWeightClass;
    traits.widthClass = os2->usWidthClass;
  }
  traits.minWeight = traits.maxWeight = weight;
  for (const hb_ot_var_axis_info_t& axis : font.axes) {
    if (axis.tag == HB_OT_TAG_VAR_AXIS_WEIGHT) {
      traits.minWeight = static_cast<int>(axis.min_value);
      traits.maxWeight = static_cast<int>(axis.max_value);
    }
    traits.italic |= axis.tag == HB_OT_TAG_VAR_AXIS_ITALIC && axis.max_value > 0;
    traits.italic |= axis.tag == HB_OT_TAG_VAR_AXIS_SLANT && axis.min_value < 0;
  }
  return traits;
}

// Completes a font that has only its library and its file.
FontPtr parseFont(Font font, std::string_view name, int index) {
  const std::string_view bytes = bytesOf(font.file);
  checkFontHeader(name, bytes);
  if (isWoff(bytes)) {
    openWoff(font, name, index);
  } else {
    openGlyphs(font, name, bytes, index);
    font.fontsInFile = font.glyphs->num_faces;
    font.tables.reset(hb_face_create(font.file.get(), index));
  }
  font.heapBytes = parsedBytes(font) + font.unpackedBytes();
  findColorTables(font);
  checkDrawable(font, name);

  unsigned axisCount = hb_ot_var_get_axis_count(font.tables.get());
  font.axes.resize(axisCount);
  hb_ot_var_get_axis_infos(font.tables.get(), 0, &axisCount, font.axes.data());
  font.traits = traitsOf(font);
  if (font.glyphs->family_name != nullptr) font.family = font.glyphs->family_name;
  font.digest = digestOf(font.asset ? font.asset->digest : digestOfBytes(name), index);
  return std::make_shared<const Font>(std::move(font));
}

}  // namespace

FreeType startFreeType() {
  FT_Library library = nullptr;
  if (FT_Init_FreeType(&library) != 0) throw std::bad_alloc();
  return {library, FT_Done_FreeType};
}

size_t FontSet::byteSize() const {
  size_t bytes = !fonts.empty() && fonts.front()->asset ? fonts.front()->asset->byteSize() : 0;
  for (const FontPtr& font : fonts) bytes += font->heapBytes;
  return bytes;
}

FontSet readFonts(const FreeType& library, const AssetPtr& asset) {
  FontSet set;
  size_t unpacked = 0;
  for (FT_Long count = 1; std::ssize(set.fonts) < count;) {
    Font font{.library = library, .asset = asset};
    font.file.reset(hb_blob_create(asset->bytes.data(), asset->bytes.size(),
                                   HB_MEMORY_MODE_READONLY, nullptr, nullptr));
    set.fonts.push_back(parseFont(std::move(font), asset->name, set.fonts.size()));
    unpacked += set.fonts.back()->unpackedBytes();
    checkUnpackedSize(asset->name, unpacked);
    count = set.fonts.front()->fontsInFile;
    if (count > kMaxFontsInFile) {
      refuseFont(ErrorCode::LimitExceeded, asset->name,
                 fmt::format("holds {} fonts; the limit is {}", count, kMaxFontsInFile));
    }
  }
  return set;
}

FontSet openFonts(const FreeType& library, const std::vector<FontLocation>& locations) {
  FontSet set;
  for (const FontLocation& location : locations) {
    Font font{.library = library};
    font.file.reset(hb_blob_create_from_file_or_fail(location.path.c_str()));
    if (!font.file) continue;
    try {
      set.fonts.push_back(parseFont(std::move(font), location.path, location.index));
    } catch (const Error&) {
      continue;  // Such as a Type 1 font. A family with no usable font is reported as unknown.
    }
  }
  return set;
}

}  // namespace offstage::renderer
