#include "renderer/svg/draw/pixel_steps.hpp"

namespace offstage::renderer::svg {
namespace {

// The two texels around a coordinate, and the second one's share out of 256.
struct TexelPair {
  TexelPair(double coordinate, int period) {
    constexpr double kHalfShare = 0.5 / 256;
    const double turns = (coordinate - 0.5 + kHalfShare) / period;
    const auto fixed = static_cast<int64_t>((turns - std::floor(turns)) * period * 256);
    first = static_cast<int>(fixed >> 8);
    if (first == period) first = 0;
    second = first + 1 == period ? 0 : first + 1;
    share = static_cast<int>(fixed & 255);
  }

  int mix(int a, int b) const { return a * (256 - share) + b * share; }

  int first;
  int second;
  int share;
};

}  // namespace

void spreadExtremes(Job& job, Raster& raster, PixelSize radius, bool greatest) {
  constexpr double kPassWork = 1;
  auto& bytes = raster.pixels.bytes;
  const auto spread = [&](int length, size_t stride) {
    // Each pass doubles the run that a pixel stands for.
    for (int run = 1; run < length; run += std::min(run, length - run)) {
      job.charge(kPassWork * raster.area.area());
      const size_t ahead = stride * std::min(run, length - run);
      uint8_t* const data = bytes.data();
      for (size_t i = 0, size = bytes.size(); i + ahead < size; ++i) {
        data[i] =
            greatest ? std::max(data[i], data[i + ahead]) : std::min(data[i], data[i + ahead]);
      }
    }
  };
  spread(2 * radius.width + 1, 4);
  spread(2 * radius.height + 1, raster.pixels.stride());
}

Raster repeatedOver(Job& job, const Raster& tile, const Affine& tileToDevice,
                    const PixelRect& area) {
  constexpr double kRepeatWork = 8;
  job.charge(kRepeatWork * area.area());
  if (job.isDryRun()) return {{}, area};
  const PremultipliedImage& texels = tile.pixels;
  const Affine toTile = tileToDevice.inverse();
  PremultipliedImage result(sizeOf(area));
  for (int y = 0; y < result.height; ++y) {
    for (int x = 0; x < result.width; ++x) {
      const Vec2 at = toTile.apply({area.left + x + 0.5, area.top + y + 0.5});
      const TexelPair across(at.x, texels.width);
      const TexelPair down(at.y, texels.height);
      for (int c = 0; c < 4; ++c) {
        const auto inRow = [&](int row) {
          return across.mix(texels.at(across.first, row)[c], texels.at(across.second, row)[c]);
        };
        result.at(x, y)[c] = (down.mix(inRow(down.first), inRow(down.second)) + 0x8000) >> 16;
      }
    }
  }
  return {std::move(result), area};
}

}  // namespace offstage::renderer::svg
