#pragma once

#include <cstdio>
#include <cstdlib>
#include <memory>
#include <string>
#include <vector>

// This needs <cstdio> first.
#include <jpeglib.h>

#include "renderer/image/bitmap.hpp"
#include "tests/namespaces.hpp"

namespace offstage {

// An EXIF block that holds only an orientation.
inline std::string exifBlock(int orientation, bool bigEndian = true) {
  std::string block(bigEndian ? "MM\0*\0\0\0\x08\0\1\x01\x12\0\3\0\0\0\1\0\0\0\0\0\0\0\0"
                              : "II*\0\x08\0\0\0\1\0\x12\x01\3\0\1\0\0\0\0\0\0\0\0\0\0\0",
                    26);
  block[bigEndian ? 19 : 18] = static_cast<char>(orientation);
  return block;
}

struct JpegRecipe {
  J_COLOR_SPACE stored = JCS_YCbCr;  // For CMYK and YCCK the picture's four bytes are the inks.
  bool progressive = false;
  std::string exif;
  std::string profile;
  PixelSize lumaBlocks{2, 2};  // For each block of chroma.
  int restartInterval = 0;
  int quality = 100;
  bool ownCodes = false;
  bool arithmetic = false;
  std::vector<jpeg_scan_info> scans;
};

// Not progressive, but with a scan for each component.
inline std::vector<jpeg_scan_info> separateScans() {
  return {{1, {0}, 0, 63, 0, 0}, {1, {1}, 0, 63, 0, 0}, {1, {2}, 0, 63, 0, 0}};
}

inline std::string jpegFile(StraightImage image, const JpegRecipe& recipe = {}) {
  jpeg_compress_struct jpeg{};
  jpeg_error_mgr errors{};
  jpeg.err = jpeg_std_error(&errors);
  jpeg_create_compress(&jpeg);
  unsigned char* bytes = nullptr;
  unsigned long size = 0;
  jpeg_mem_dest(&jpeg, &bytes, &size);
  const bool inks = recipe.stored == JCS_CMYK || recipe.stored == JCS_YCCK;
  jpeg.image_width = image.width;
  jpeg.image_height = image.height;
  jpeg.input_components = 4;
  jpeg.in_color_space = inks ? JCS_CMYK : JCS_EXT_RGBX;
  jpeg_set_defaults(&jpeg);
  jpeg_set_colorspace(&jpeg, recipe.stored);
  jpeg_set_quality(&jpeg, recipe.quality, TRUE);
  if (recipe.stored == JCS_YCbCr) {
    jpeg.comp_info[0].h_samp_factor = recipe.lumaBlocks.width;
    jpeg.comp_info[0].v_samp_factor = recipe.lumaBlocks.height;
  }
  jpeg.restart_interval = recipe.restartInterval;
  jpeg.optimize_coding = recipe.ownCodes;
  if (recipe.progressive) jpeg_simple_progression(&jpeg);
  jpeg.arith_code = recipe.arithmetic;
  if (!recipe.scans.empty()) {
    jpeg.scan_info = recipe.scans.data();
    jpeg.num_scans = static_cast<int>(recipe.scans.size());
  }
  jpeg_start_compress(&jpeg, TRUE);
  if (!recipe.exif.empty()) {
    const std::string marker = std::string("Exif\0\0", 6) + recipe.exif;
    jpeg_write_marker(&jpeg, JPEG_APP0 + 1, reinterpret_cast<const JOCTET*>(marker.data()),
                      marker.size());
  }
  if (!recipe.profile.empty()) {
    jpeg_write_icc_profile(&jpeg, reinterpret_cast<const JOCTET*>(recipe.profile.data()),
                           recipe.profile.size());
  }
  if (inks) {
    for (uint8_t& ink : image.bytes) ink = 255 - ink;  // As Photoshop stores them.
  }
  for (int y = 0; y < image.height; ++y) {
    JSAMPROW row = image.row(y);
    jpeg_write_scanlines(&jpeg, &row, 1);
  }
  jpeg_finish_compress(&jpeg);
  jpeg_destroy_compress(&jpeg);
  const std::unique_ptr<unsigned char, void (*)(void*)> owner(bytes, std::free);
  return {reinterpret_cast<char*>(bytes), size};
}

}  // namespace offstage
