#include "renderer/image/output/size_search.hpp"

#include <fmt/core.h>

#include <cmath>

#include "protocol/base/error.hpp"
#include "renderer/image/output/encode.hpp"
#include "renderer/image/output/size_forecast.hpp"

namespace offstage::renderer {
namespace {

constexpr std::string_view kMoreBytes = "more";

std::string exactBytes(size_t bytes) { return fmt::format("{} bytes", bytes); }

std::string roughBytes(double bytes) {
  const double unit = std::pow(10, std::max(std::floor(std::log10(bytes)) - 1, 0.0));
  return fmt::format("roughly {:.0f} bytes", std::round(bytes / unit) * unit);
}

}  // namespace

SizeSearch::SizeSearch(const protocol::Output& output, int64_t pixels)
    : output_(output),
      maxBytes_(output.maxBytes ? *output.maxBytes : kAnySize),
      settings_(output.maxBytes ? encoderFor(output)->smallerSettings(output)
                                : std::vector<protocol::Output>()),
      lowersQuality_(!settings_.empty() && settings_.back().quality < output.quality) {
  // About a second. A quicker search runs in full, and so can give the smallest size exactly.
  constexpr double kMostWorkInFull = 2e8;
  double work = encodingWorkPerPixel(output);
  for (size_t best = 0; best < settings_.size(); ++best) {
    best = nextToTry(best, settings_.size());
    work += encodingWorkPerPixel(triedIfNoneFits_.emplace_back(settings_[best]));
  }
  slow_ = output.maxBytes && work * static_cast<double>(pixels) > kMostWorkInFull;
}

size_t SizeSearch::nextToTry(size_t best, size_t fitting) const {
  // A palette can be larger than the lossless file, which therefore has the first try.
  const bool lossless =
      settings_[best].compression != output_.compression && !settings_[best].colors;
  return lossless ? best : (best + fitting) / 2;
}

void SizeSearch::checkPicture(const StraightImage& image) const {
  if (!slow_) return;
  const auto allowed = static_cast<double>(maxBytes_);
  const std::optional<SizeForecast> own = forecastSize(image, output_, allowed);
  if (!own || !own->isOver) return;
  const std::optional<SizeForecast> least =
      settings_.empty() ? own : forecastSize(image, settings_.back(), allowed);
  if (!least) return;
  if (least->isOver) refuse(roughBytes(least->bytes));
  if (!lowersQuality_ || least->bytes < allowed / 2) return;
  const size_t bytes = encodeImage(image, settings_.back()).size();
  if (bytes > maxBytes_) refuse(exactBytes(bytes));
}

double SizeSearch::checkFrames(const EncodingAttempt& attempt, size_t leastBytesToCome) const {
  // Later frames change the palette, which may then keep less of these.
  constexpr size_t kPaletteMargin = 2;
  if (leastBytesToCome >= maxBytes_) refuse(kMoreBytes);
  std::vector<protocol::Output> settings(triedIfNoneFits_.rbegin(), triedIfNoneFits_.rend());
  if (lowersQuality_) {
    settings.resize(1);
  } else {
    settings.push_back(output_);
  }
  for (const protocol::Output& setting : settings) {
    const bool fewestColors = setting.colors && &setting == settings.data();
    const size_t allowed = (maxBytes_ - leastBytesToCome) * (fewestColors ? kPaletteMargin : 1);
    const std::optional<std::string> file = attempt(setting, allowed);
    if (file && file->size() <= allowed) return 1.0 * allowed / file->size();
  }
  refuse(kMoreBytes);
}

std::string SizeSearch::run(const EncodingAttempt& attempt,
                            const std::function<void(const protocol::Output&)>& charge) const {
  std::optional<std::string> chosen;
  size_t smallest = kAnySize;
  bool gaveUp = false;
  const auto fits = [&](const protocol::Output& setting) {
    std::optional<std::string> file = attempt(setting, slow_ ? maxBytes_ : kAnySize);
    gaveUp = gaveUp || !file;
    if (!file) return false;
    smallest = std::min(smallest, file->size());
    if (file->size() > maxBytes_) return false;
    chosen = std::move(file);
    return true;
  };
  size_t fitting = fits(output_) ? 0 : settings_.size();
  for (size_t best = 0; best < fitting;) {
    const size_t tried = nextToTry(best, fitting);
    charge(settings_[tried]);
    if (fits(settings_[tried])) {
      fitting = tried;
    } else {
      best = tried + 1;
    }
  }
  if (!chosen) refuse(gaveUp ? std::string(kMoreBytes) : exactBytes(smallest));
  return std::move(*chosen);
}

void SizeSearch::refuse(std::string_view size) const {
  const protocol::OutputFormat& format = protocol::describe(output_.formatOrDefault());
  throw Error(ErrorCode::LimitExceeded,
              fmt::format("maxBytes is {}, but the smallest {}{} of this picture has {}; "
                          "allow more bytes, or ask for fewer pixels",
                          maxBytes_, output_.lossless && format.canBeLossless ? "lossless " : "",
                          format.mediaType, size),
              "/output/maxBytes");
}

}  // namespace offstage::renderer
