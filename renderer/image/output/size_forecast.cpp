#include "renderer/image/output/size_forecast.hpp"

#include <numeric>

#include "renderer/image/ops/copy_area.hpp"
#include "renderer/image/output/encode.hpp"

namespace offstage::renderer {

std::optional<SizeForecast> forecastSize(const StraightImage& image, const protocol::Output& output,
                                         double mostBytes) {
  constexpr int kLeastBandRows = 64;
  constexpr int kFewestBands = 3;
  // An encoder adapts to what it is given, so bands may take more than they would in the whole.
  const double enough = (output.lossless ? 1.25 : 1.5) * mostBytes;

  const std::unique_ptr<Encoder> encoder = encoderFor(output);
  const std::optional<int> context = encoder->rowsOfContext(output);
  if (!context) return std::nullopt;
  // Where it will take several bands, taller ones spend less on their context.
  const int tall = std::max(kLeastBandRows, 4 * *context);
  const bool takesSeveral = mostBytes > kLeastBandRows * image.width && image.height > 4 * tall;
  const int bandRows = takesSeveral ? tall : kLeastBandRows;
  const int bands = (image.height - *context) / bandRows;
  if (bands < kFewestBands) return std::nullopt;
  const auto bytesOfRows = [&](int top, int rows) {
    const StraightImage band = copyOfArea(image, {0, top, image.width, top + rows});
    return static_cast<double>(encoder->encode(band, output).size());
  };

  // Steps of the golden ratio spread evenly, however few are taken.
  int step = bands * 618 / 1000;
  while (std::gcd(step, bands) > 1) ++step;
  double sum = 0;
  for (int done = 1, band = bands / 2;; ++done, band = (band + step) % bands) {
    // A band is measured by the bytes that it adds to the rows above it. That leaves out the file's
    // header, and whatever the band repeats from those rows.
    const int top = band * bandRows;
    sum += bytesOfRows(top, *context + bandRows) - bytesOfRows(top, *context);
    const SizeForecast forecast{sum * bands / done, sum > enough};
    // To go through over half of the bands takes longer than to encode the picture.
    const bool givesUp = done >= std::max(kFewestBands, bands / 12) && forecast.bytes / 2 < enough;
    if (forecast.isOver || givesUp || done == bands) return forecast;
  }
}

}  // namespace offstage::renderer
