#include "renderer/svg/svg.hpp"

#include <fmt/core.h>

#include <unordered_map>

#include "protocol/base/error.hpp"
#include "renderer/svg/draw/draw.hpp"
#include "renderer/svg/librsvg.hpp"
#include "renderer/svg/markup/markup.hpp"
#include "renderer/svg/read/read.hpp"

namespace offstage::renderer {
namespace {

// One drawing may take a share of a render's work, which is about two seconds. It gets more only
// for a reason that an ordinary file has: being long, or being drawn large.
constexpr double kShareOfWork = 1.0 / 7;
constexpr double kAllowanceOfByte = 1500;
constexpr double kAllowanceOfLetter = 10'000;
constexpr double kAllowanceOfPixel = 400;

}  // namespace

struct Svg::State {
  const svg::DrawingCost& costOf(const Rect& area, PixelSize size) {
    const auto [entry, isNew] = costs.try_emplace(digestOf(area, size));
    if (!isNew) return entry->second;
    const auto most = static_cast<double>(limits.maxWork);
    const double allowance =
        std::max(most * kShareOfWork, kAllowanceOfPixel * static_cast<double>(size.area())) +
        kAllowanceOfByte * static_cast<double>(fileSize) +
        kAllowanceOfLetter * static_cast<double>(picture.textBytes);
    svg::DrawingCost& cost = entry->second =
        svg::costOfDrawing(picture.node, area, size, std::min(most, allowance));
    // The meter has only the limit of a whole render, so a drawing past its allowance is charged
    // enough to pass that.
    if (cost.work > allowance) cost.work /= kShareOfWork;
    return cost;
  }

  svg::Picture picture;
  Limits limits;
  size_t fileSize = 0;
  std::unordered_map<Digest, svg::DrawingCost, Digest::Hash> costs;
};

bool looksLikeSvg(std::string_view file) { return svg::hasSvgRoot(file); }

Svg::Svg(std::string_view file, const Limits& limits, WorkMeter& meter)
    : state_(std::make_shared<State>(
          State{svg::readPicture(file, limits, meter), limits, file.size()})) {}

Size Svg::size() const { return state_->picture.size; }

double Svg::work(const Rect& area, PixelSize size) const { return state_->costOf(area, size).work; }

const std::string& Svg::leftOut() const { return state_->picture.leftOut; }

PremultipliedImage Svg::draw(const Rect& area, PixelSize size) const {
  const double bytes = state_->costOf(area, size).peakBytes;
  if (bytes > static_cast<double>(state_->limits.maxTextureBytes)) {
    throw limitError(
        Limit::TextureBytes,
        fmt::format("the SVG needs {:.0f} bytes of layers at once; the limit is {} (<limit>)",
                    bytes, state_->limits.maxTextureBytes));
  }
  return svg::draw(state_->picture.node, area, size, svg::drawWithLibrsvg);
}

}  // namespace offstage::renderer
