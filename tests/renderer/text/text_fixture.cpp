#include "tests/renderer/text/text_fixture.hpp"

#include <hb.h>

#include <cmath>

#include "renderer/text/fonts/faces/handle.hpp"

namespace offstage {

std::vector<double> xsOf(const TextLayout& layout) {
  std::vector<double> xs;
  xs.reserve(layout.glyphs.size());
  for (const auto& glyph : layout.glyphs) xs.push_back(std::round(glyph.origin.x * 1000) / 1000);
  return xs;
}

std::vector<uint32_t> indicesOf(const TextLayout& layout) {
  std::vector<uint32_t> indices;
  indices.reserve(layout.glyphs.size());
  for (const PlacedGlyph& glyph : layout.glyphs) indices.push_back(glyph.index);
  return indices;
}

std::vector<int> lineLengthsOf(const TextLayout& layout) {
  std::vector<int> lengths;
  const PlacedGlyph* last = nullptr;
  for (const PlacedGlyph& glyph : layout.glyphs) {
    // A mark may sit a little off its baseline.
    if (last == nullptr || glyph.origin.y - last->origin.y > glyph.size / 2) lengths.push_back(0);
    ++lengths.back();
    last = &glyph;
  }
  return lengths;
}

std::vector<WarningCode> warningsOf(const TextLayout& layout) {
  std::vector<WarningCode> codes;
  codes.reserve(layout.warnings.size());
  for (const Warning& warning : layout.warnings) codes.push_back(warning.code);
  return codes;
}

std::string notoPath(const std::string& file) {
  return (file.ends_with(".ttc") ? "/usr/share/fonts/opentype/noto/"
                                 : "/usr/share/fonts/truetype/noto/") +
         file;
}

ReferenceShaping shapeDirectly(const std::string& file, const std::string& word,
                               const char* language) {
  const Handle<hb_blob_t, hb_blob_destroy> blob(hb_blob_create_from_file(notoPath(file).c_str()));
  const Handle<hb_face_t, hb_face_destroy> face(hb_face_create(blob.get(), 0));
  const Handle<hb_font_t, hb_font_destroy> font(hb_font_create(face.get()));
  const Handle<hb_buffer_t, hb_buffer_destroy> buffer(hb_buffer_create());
  hb_buffer_add_utf8(buffer.get(), word.c_str(), -1, 0, -1);
  hb_buffer_set_language(buffer.get(), hb_language_from_string(language, -1));
  hb_buffer_guess_segment_properties(buffer.get());
  hb_shape(font.get(), buffer.get(), nullptr, 0);

  ReferenceShaping shaping;
  unsigned count = 0;
  const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer.get(), &count);
  const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
  for (unsigned i = 0; i < count; ++i) {
    shaping.indices.push_back(infos[i].codepoint);
    shaping.xs.push_back(shaping.width + positions[i].x_offset);
    shaping.width += positions[i].x_advance;
  }
  return shaping;
}

}  // namespace offstage
