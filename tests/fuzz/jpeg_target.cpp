#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "renderer/image/codecs/jpeg/jpeg_block_means.hpp"
#include "renderer/image/codecs/jpeg/jpeg_source.hpp"
#include "tests/fuzz/image_checks.hpp"

namespace offstage {
namespace {

// The mean of each of a block's cosines over part `index` of `parts` of its side.
std::array<double, DCTSIZE> meansOfCosines(int index, int parts) {
  std::array<double, DCTSIZE> means{};
  const int length = DCTSIZE / parts;
  for (int u = 0; u < DCTSIZE; ++u) {
    for (int x = index * length; x < (index + 1) * length; ++x) {
      means[u] += std::cos((2 * x + 1) * u * std::numbers::pi / 16) *
                  std::sqrt(u == 0 ? 0.125 : 0.25) / length;
    }
  }
  return means;
}

// libjpeg's own picture at an eighth is clamped and smoothed on the way, so the reference is worked
// out from the coefficients that it reads.
void compareWithCoefficients(const StraightImage& ours, jpeg_decompress_struct& jpeg,
                             jvirt_barray_ptr* arrays) {
  for (int y = 0; y < ours.height; ++y) {
    for (int x = 0; x < ours.width; ++x) {
      double magnitude = 0;
      const auto meanOf = [&](int index) {
        const jpeg_component_info& component = jpeg.comp_info[index];
        const int across = jpeg.max_h_samp_factor / component.h_samp_factor;
        const int down = jpeg.max_v_samp_factor / component.v_samp_factor;
        const JCOEF* block =
            jpeg.mem->access_virt_barray(reinterpret_cast<j_common_ptr>(&jpeg), arrays[index],
                                         y / down, 1, FALSE)[0][x / across];
        const auto columns = meansOfCosines(x % across, across);
        const auto rows = meansOfCosines(y % down, down);
        double mean = 0;
        for (int i = 0; i < DCTSIZE2; ++i) {
          const double term = columns[i % DCTSIZE] * rows[i / DCTSIZE] * block[i] *
                              component.quant_table->quantval[i];
          mean += term;
          magnitude += std::abs(term);
        }
        return mean;
      };
      const double grey = meanOf(0) + 128;
      const double blue = meanOf(1);
      const double red = meanOf(2);
      const std::array expected{grey + 1.402 * red, grey - 0.344136 * blue - 0.714136 * red,
                                grey + 1.772 * blue};
      for (size_t i = 0; i < expected.size(); ++i) {
        // Ours rounds to a level, and adds in single precision.
        const double error = std::abs(ours.at(x, y)[i] - std::clamp(expected[i], 0.0, 255.0));
        if (error <= 0.501 + 1e-5 * magnitude) continue;
        require(false, "the means are those of libjpeg's blocks",
                fmt::format("{} at {}, {}", error, x, y));
      }
    }
  }
}

void checkBlockMeans(std::string_view file) {
  JpegSource source(file);
  jpeg_decompress_struct* jpeg = nullptr;
  if (refusalOf([&] { jpeg = &source.readHeader(); })) return;
  if (int64_t{jpeg->image_width} * jpeg->image_height > kMostFuzzedPixels) return;
  const std::optional<StraightImage> ours = readJpegBlockMeans(*jpeg);
  if (!ours) return;
  jvirt_barray_ptr* arrays = nullptr;
  const std::optional<Error> error = refusalOf([&] {
    // Only as far as the end of the scan: what follows it is of no account.
    source.openScans(/*mayRunOut=*/false);
    jpeg->buffered_image = TRUE;
    jpeg_start_decompress(jpeg);
    while (jpeg_consume_input(jpeg) != JPEG_SCAN_COMPLETED) {
    }
    arrays = jpeg_read_coefficients(jpeg);
  });
  require(!error, "what we read, libjpeg reads", error ? error->detail : "");
  compareWithCoefficients(*ours, *jpeg, arrays);
}

}  // namespace

void fuzzJpeg(std::string_view input) {
  checkImageFile(input);
  checkBlockMeans(input);
}

}  // namespace offstage
