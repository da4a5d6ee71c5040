#include "renderer/environment/radiance_file.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <span>
#include <sstream>

#include "protocol/base/error.hpp"

namespace offstage::renderer {
namespace {

using Rgbe = std::array<uint8_t, 4>;

constexpr PixelSize kEnoughPanorama{1024, 512};
constexpr int kLongestRadianceSide = 65'536;

[[noreturn]] void failRadiance(std::string cause) {
  throw Error(ErrorCode::InvalidAsset, std::move(cause));
}

class RadianceReader {
 public:
  RadianceReader(std::string_view file, const Limits& limits) : rest_(file) {
    readHeader();
    readResolution(limits);
  }

  PixelSize size() const { return size_; }
  // Where a pixel of the file belongs, from the top left.
  int columnOf(int x) const { return fromRight_ ? size_.width - 1 - x : x; }
  int rowOf(int y) const { return fromBottom_ ? size_.height - 1 - y : y; }

  void readRow(std::span<Rgbe> row) {
    const bool canBePlanar = row.size() >= 8 && row.size() < 0x8000 && rest_.size() >= 4;
    if (!canBePlanar || rest_[0] != 2 || rest_[1] != 2 || (rest_[2] & 0x80) != 0) {
      return readPixels(row);
    }
    const Rgbe start = pixel();
    if (start[2] * 256 + start[3] != size_.width) failRadiance("a row has the wrong length");
    for (size_t channel = 0; channel < 4; ++channel) readChannel(row, channel);
  }

 private:
  uint8_t byte() {
    if (rest_.empty()) failRadiance("the file is cut short");
    const auto value = static_cast<uint8_t>(rest_.front());
    rest_.remove_prefix(1);
    return value;
  }

  Rgbe pixel() { return {byte(), byte(), byte(), byte()}; }

  std::string_view line() {
    const size_t end = rest_.find('\n');
    if (end == std::string_view::npos) failRadiance("the file is cut short in its header");
    const std::string_view text = rest_.substr(0, end);
    rest_.remove_prefix(end + 1);
    return text.substr(0, text.find_last_not_of("\r \t") + 1);
  }

  void readHeader() {
    if (!rest_.starts_with("#?")) {
      const bool isExr = rest_.starts_with("v/1\1");
      throw Error(ErrorCode::UnsupportedFormat,
                  fmt::format("it is {}a Radiance .hdr file; save the panorama as one",
                              isExr ? "OpenEXR, not " : "not "));
    }
    for (std::string_view text = line(); !text.empty(); text = line()) {
      if (!text.starts_with("FORMAT=") || text.ends_with("32-bit_rle_rgbe")) continue;
      throw Error(ErrorCode::UnsupportedFormat,
                  fmt::format("its header has {}; only 32-bit_rle_rgbe is read", quote(text)));
    }
  }

  void readResolution(const Limits& limits) {
    constexpr size_t kLongestLine = 80;
    const std::string text(line().substr(0, kLongestLine));
    std::istringstream words(text);
    std::string rows;
    std::string columns;
    words >> rows >> size_.height >> columns >> size_.width;
    fromBottom_ = rows == "+Y";
    fromRight_ = columns == "-X";
    const auto isSide = [](int side) { return side >= 1 && side <= kLongestRadianceSide; };
    if (!(fromBottom_ || rows == "-Y") || !(fromRight_ || columns == "+X") ||
        !isSide(size_.width) || !isSide(size_.height)) {
      failRadiance(fmt::format(R"(its size is given as {}, not as "-Y HEIGHT +X WIDTH" with sides )"
                               "from 1 to {}",
                               quote(text), kLongestRadianceSide));
    }
    if (size_.area() <= limits.maxSourcePixels) return;
    throw limitError(Limit::SourcePixels,
                     fmt::format("it has {}x{} pixels; the limit is {} (<limit>)", size_.width,
                                 size_.height, limits.maxSourcePixels));
  }

  void readChannel(std::span<Rgbe> row, size_t channel) {
    while (!row.empty()) {
      const size_t code = byte();
      const bool repeats = code > 128;
      const size_t count = repeats ? code - 128 : code;
      if (count == 0 || count > row.size()) failRadiance("a run does not fit in its row");
      const uint8_t value = repeats ? byte() : 0;
      for (Rgbe& each : row.first(count)) each[channel] = repeats ? value : byte();
      row = row.subspan(count);
    }
  }

  // Whole pixels, where 1, 1, 1 repeats the last. Several of those are the digits of one count.
  void readPixels(std::span<Rgbe> row) {
    constexpr int kLargestShift = 16;
    int shift = 0;
    for (size_t x = 0; x < row.size();) {
      const Rgbe next = pixel();
      if (x == 0 || next[0] != 1 || next[1] != 1 || next[2] != 1) {
        row[x++] = next;
        shift = 0;
        continue;
      }
      const size_t count = size_t{next[3]} << shift;
      if (shift >= kLargestShift || count > row.size() - x) {
        failRadiance("a run does not fit in its row");
      }
      std::ranges::fill(row.subspan(x, count), row[x - 1]);
      x += count;
      shift += 8;
    }
  }

  std::string_view rest_;
  PixelSize size_;
  bool fromBottom_ = false;
  bool fromRight_ = false;
};

// What a mantissa is multiplied by. The largest are held down so that sums stay finite.
std::array<float, 256> radianceScales() {
  std::array<float, 256> scales{};
  for (int exponent = 1; exponent < 256; ++exponent) {
    scales[exponent] = std::ldexp(1.F, std::min(exponent - 136, 20));
  }
  return scales;
}

// Divides one side of the file among the cells of the panorama.
struct PanoramaCells {
  PanoramaCells(int side, int enough) : pixelsIn(side / std::max(side / enough, 1)) {
    for (int64_t i = 0; i < side; ++i) {
      cellOf.push_back(static_cast<int>(i * count() / side));
      ++pixelsIn[cellOf.back()];
    }
  }

  int count() const { return static_cast<int>(pixelsIn.size()); }

  std::vector<float> pixelsIn;
  std::vector<int> cellOf;
};

}  // namespace

PixelSize radianceSize(std::string_view file, const Limits& limits) {
  return RadianceReader(file, limits).size();
}

Panorama readRadiance(std::string_view file, const Limits& limits) {
  RadianceReader reader(file, limits);
  const PanoramaCells columns(reader.size().width, kEnoughPanorama.width);
  const PanoramaCells rows(reader.size().height, kEnoughPanorama.height);
  Panorama panorama{{columns.count(), rows.count()}};
  panorama.pixels.resize(panorama.size.area(), glm::vec3(0));
  const std::array<float, 256> scales = radianceScales();
  std::vector<Rgbe> row(reader.size().width);
  for (int y = 0; y < reader.size().height; ++y) {
    reader.readRow(row);
    const int cellY = rows.cellOf[reader.rowOf(y)];
    for (int x = 0; x < reader.size().width; ++x) {
      const int cellX = columns.cellOf[reader.columnOf(x)];
      const auto [r, g, b, exponent] = row[x];
      panorama.pixels[cellY * columns.count() + cellX] +=
          glm::vec3(r, g, b) *
          (scales[exponent] / (rows.pixelsIn[cellY] * columns.pixelsIn[cellX]));
    }
  }
  return panorama;
}

}  // namespace offstage::renderer
