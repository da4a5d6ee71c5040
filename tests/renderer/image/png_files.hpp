#pragma once

#include <png.h>

#include <functional>
#include <string>
#include <vector>

#include "renderer/image/bitmap.hpp"
#include "renderer/image/codecs/png_chunks.hpp"
#include "tests/namespaces.hpp"

namespace offstage {

struct PngRecipe {
  PixelSize size;
  int colorType = PNG_COLOR_TYPE_RGBA;
  int depth = 8;
  std::vector<uint8_t> rows;
  std::function<void(png_structp, png_infop)> addChunks;
  int interlace = PNG_INTERLACE_NONE;
};

inline std::string pngFile(const PngRecipe& recipe) {
  std::string file;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  const auto append = [](png_structp from, png_bytep bytes, size_t count) {
    static_cast<std::string*>(png_get_io_ptr(from))->append(bytes, bytes + count);
  };
  png_set_write_fn(png, &file, append, nullptr);
  png_set_IHDR(png, info, recipe.size.width, recipe.size.height, recipe.depth, recipe.colorType,
               recipe.interlace, 0, 0);
  if (recipe.addChunks) recipe.addChunks(png, info);
  png_write_info(png, info);
  const size_t stride = recipe.rows.size() / recipe.size.height;
  for (int passes = png_set_interlace_handling(png); passes > 0; --passes) {
    for (int y = 0; y < recipe.size.height; ++y) png_write_row(png, &recipe.rows[y * stride]);
  }
  png_write_end(png, nullptr);
  png_destroy_write_struct(&png, &info);
  return file;
}

// The chunk goes just after the header.
inline std::string withPngChunk(std::string file, std::string_view type, std::string_view data) {
  std::string chunk;
  appendPngChunk(chunk, type, data);
  return file.insert(33, chunk);
}

}  // namespace offstage
