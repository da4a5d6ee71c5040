#include "renderer/image/ops/mipmaps.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "protocol/base/color.hpp"

namespace offstage::renderer {
namespace {

constexpr int kFullLight = 65535;

double lightOfSrgb(double level) { return linearOfSrgb(level / 255); }

double lightOfLinear(double level) { return level / 255; }

// Between levels of 8 bits and 16 bits of linear light.
struct LightTables {
  explicit LightTables(double (*lightOfLevel)(double)) {
    auto from = levelOf.begin();
    for (int level = 0; level < 256; ++level) {
      lightOf[level] = std::lround(kFullLight * lightOfLevel(level));
      const double halfway = std::ceil(kFullLight * lightOfLevel(level + 0.5));
      const auto to = levelOf.begin() + std::min(static_cast<int>(halfway), kFullLight + 1);
      std::fill(from, to, level);
      from = to;
    }
  }

  std::array<uint16_t, 256> lightOf{};
  std::array<uint8_t, kFullLight + 1> levelOf{};
};

const LightTables& srgbTables() {
  static const LightTables kTables(lightOfSrgb);
  return kTables;
}

const LightTables& linearTables() {
  static const LightTables kTables(lightOfLinear);
  return kTables;
}

// The weights of pixels 2i, 2i + 1 and 2i + 2 of a side in pixel i of its half. They add up to
// 65536.
std::array<uint32_t, 3> halvingWeights(int side, int i) {
  constexpr int64_t kWhole = 65536;
  if (side == 1) return {kWhole, 0, 0};
  if (side % 2 == 0) return {kWhole / 2, kWhole / 2, 0};
  const auto first = static_cast<uint32_t>(kWhole * (side / 2 - i) / side);
  const auto last = static_cast<uint32_t>(kWhole * (i + 1) / side);
  return {first, static_cast<uint32_t>(kWhole) - first - last, last};
}

uint16_t weightedMean(const std::array<uint32_t, 3>& weights, uint32_t a, uint32_t b, uint32_t c) {
  return (weights[0] * a + weights[1] * b + weights[2] * c + 32768) >> 16;
}

// Takes the rows of one level in linear light, from the top, and makes the next level. Its own rows
// go on to the next halver before they are rounded to 8 bits, so that no error builds up.
class Halver {
 public:
  Halver(PixelSize from, StraightImage& level, const LightTables& tables)
      : from_(from), level_(level), tables_(tables) {
    for (int x = 0; x < level.width; ++x) columnWeights_.push_back(halvingWeights(from.width, x));
    for (auto& row : recent_) row.resize(4 * static_cast<size_t>(from.width));
    // The last pixel of the half may give a weight of 0 to two beyond the end.
    merged_.resize(4 * static_cast<size_t>(from.width + 2));
  }

  // To be filled before advance().
  uint16_t* nextRow() { return recent_[taken_ % 3].data(); }

  // True if that row has completed one of the half, which is then written to `half` too.
  bool advance(uint16_t* half) {
    const int lastNeeded = std::min(2 * made_ + 1 + from_.height % 2, from_.height - 1);
    if (taken_++ < lastNeeded) return false;
    mergeRows();
    mergeColumns(half);
    ++made_;
    return true;
  }

 private:
  void mergeRows() {
    const std::array<uint32_t, 3> weights = halvingWeights(from_.height, made_);
    const uint16_t* a = recent_[2 * made_ % 3].data();
    const uint16_t* b = recent_[(2 * made_ + 1) % 3].data();
    const uint16_t* c = recent_[(2 * made_ + 2) % 3].data();
    const size_t count = recent_[0].size();
    uint16_t* merged = merged_.data();
    for (size_t i = 0; i < count; ++i) merged[i] = weightedMean(weights, a[i], b[i], c[i]);
  }

  void mergeColumns(uint16_t* half) {
    const auto& levelOf = tables_.levelOf;
    const uint16_t* from = merged_.data();
    uint8_t* to = level_.row(made_);
    for (const std::array<uint32_t, 3> weights : columnWeights_) {
      for (int i = 0; i < 4; ++i)
        half[i] = weightedMean(weights, from[i], from[4 + i], from[8 + i]);
      for (int i = 0; i < 3; ++i) to[i] = levelOf[half[i]];
      to[3] = (half[3] + 128) / 257;
      from += 8;
      half += 4;
      to += 4;
    }
  }

  PixelSize from_;
  StraightImage& level_;
  const LightTables& tables_;
  std::vector<std::array<uint32_t, 3>> columnWeights_;
  std::array<std::vector<uint16_t>, 3> recent_;  // By the row's number modulo 3.
  std::vector<uint16_t> merged_;
  int taken_ = 0;
  int made_ = 0;
};

void rowToLight(const StraightImage& image, int y, const LightTables& tables, uint16_t* light) {
  const auto& lightOf = tables.lightOf;
  const uint8_t* pixel = image.row(y);
  for (int x = image.width; x > 0; --x, pixel += 4, light += 4) {
    for (int i = 0; i < 3; ++i) light[i] = lightOf[pixel[i]];
    light[3] = pixel[3] * 257;
  }
}

}  // namespace

Mipmaps makeMipmaps(const StraightImage& image, bool srgb) {
  OFFSTAGE_ASSERT(image.hasAllRows() && image.width > 0 && image.height > 0);
  Mipmaps mipmaps;
  for (PixelSize size = image.size(); size.area() > 1;) {
    size = {std::max(size.width / 2, 1), std::max(size.height / 2, 1)};
    mipmaps.levels.emplace_back(size);
  }
  if (mipmaps.levels.empty()) return mipmaps;
  const LightTables& tables = srgb ? srgbTables() : linearTables();
  std::vector<Halver> halvers;
  PixelSize from = image.size();
  for (StraightImage& level : mipmaps.levels) {
    halvers.emplace_back(from, level, tables);
    from = level.size();
  }
  std::array<uint16_t, 4> lastPixel{};
  for (int y = 0; y < image.height; ++y) {
    rowToLight(image, y, tables, halvers.front().nextRow());
    for (size_t i = 0; i < halvers.size(); ++i) {
      const bool isLast = i + 1 == halvers.size();
      if (!halvers[i].advance(isLast ? lastPixel.data() : halvers[i + 1].nextRow())) break;
    }
  }
  return mipmaps;
}

StraightImage premultipliedInLinearLight(StraightImage image) {
  const LightTables& tables = srgbTables();
  uint8_t* pixel = image.bytes.data();
  for (size_t left = image.bytes.size() / 4; left > 0; --left, pixel += 4) {
    const uint32_t alpha = pixel[3];
    if (alpha == 255) continue;
    for (int i = 0; i < 3; ++i) {
      pixel[i] = tables.levelOf[(tables.lightOf[pixel[i]] * alpha + 127) / 255];
    }
  }
  return image;
}

}  // namespace offstage::renderer
