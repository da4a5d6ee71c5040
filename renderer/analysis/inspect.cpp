#include "renderer/analysis/inspect.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "renderer/analysis/placeholder.hpp"
#include "renderer/image/input/decode.hpp"
#include "renderer/image/ops/alpha.hpp"
#include "renderer/image/ops/resample.hpp"
#include "renderer/svg/svg.hpp"

namespace offstage::renderer {
namespace {

constexpr int kSampleSide = 128;

PixelSize sampleSizeOf(PixelSize size) {
  const auto side = [](int length) { return std::min(length, kSampleSide); };
  return {side(size.width), side(size.height)};
}

PremultipliedImage sampleOfBitmap(std::string_view file, const Limits& limits) {
  const ImageHeader header = readImageHeader(file, limits);
  const PixelSize whole = header.size();
  int shrink = header.largestShrink;
  while (shrink > 1 && std::min(whole.width, whole.height) < shrink * kSampleSide) shrink /= 2;
  const PremultipliedImage image = premultiply(
      decodeImage(file, limits, {.shrink = shrink, .makesUpEnd = lacksLastBytes(file, limits)}));
  return resample(image, toRect(image.bounds()), sampleSizeOf(whole));
}

PremultipliedImage sampleOfSvg(const Svg& svg, WorkMeter& work) {
  constexpr PixelSize kSize{kSampleSide, kSampleSide};
  work.charge(svg.work(toRect(svg.size()), kSize), "drawing an SVG");
  return svg.draw(toRect(svg.size()), kSize);
}

ImageFacts factsOfSvg(const Svg& svg) {
  const auto side = [](double length) {
    return static_cast<int>(std::clamp(std::round(length), 1.0, kLargestNumber));
  };
  return {
      .format = "svg", .size = {side(svg.size().width), side(svg.size().height)}, .alpha = true};
}

}  // namespace

std::string inspectImage(std::string_view file, bool withColors, const Limits& limits) {
  WorkMeter work(limits.maxWork);
  std::optional<Svg> svg;
  if (looksLikeSvg(file)) svg.emplace(file, limits, work);
  const ImageFacts facts = svg ? factsOfSvg(*svg) : readImageFacts(file);
  std::string json = fmt::format(
      R"({{"format":"{}","width":{},"height":{},"frames":{},"alpha":{},"bytes":{})", facts.format,
      facts.size.width, facts.size.height, facts.frames, facts.alpha, file.size());
  if (withColors) {
    const StraightImage sample =
        unpremultiply(svg ? sampleOfSvg(*svg, work) : sampleOfBitmap(file, limits));
    // No digit of a BlurHash needs escaping.
    json +=
        fmt::format(R"(,"color":"{}","blurhash":"{}")", dominantColor(sample), blurHash(sample));
  }
  return json + '}';
}

}  // namespace offstage::renderer
