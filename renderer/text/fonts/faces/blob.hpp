#pragma once

#include <hb.h>

#include <string_view>

#include "renderer/text/fonts/faces/handle.hpp"

namespace offstage::renderer {

// Bytes that HarfBuzz holds.
using Blob = Handle<hb_blob_t, hb_blob_destroy>;

inline std::string_view bytesOf(const Blob& blob) {
  unsigned size = 0;
  const char* data = hb_blob_get_data(blob.get(), &size);
  return {data, size};
}

// Empty if the font has none. The bytes lie in the font's file, and so last as long as the font.
inline std::string_view tableOf(hb_face_t* font, hb_tag_t tag) {
  return bytesOf(Blob(hb_face_reference_table(font, tag)));
}

}  // namespace offstage::renderer
