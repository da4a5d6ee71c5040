#include "server/diff/tolerances.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "protocol/base/error.hpp"
#include "server/base/text_values.hpp"

namespace offstage::server {
namespace {

std::optional<PixelRect> parseIgnoredRect(std::string_view text) {
  constexpr int kFarthest = 1'000'000'000;
  std::array<int, 4> numbers{};
  if (std::ranges::count(text, ',') != 3) return std::nullopt;
  for (size_t i = 0; i < numbers.size(); ++i) {
    std::string_view part = text.substr(0, text.find(','));
    text.remove_prefix(std::min(text.size(), part.size() + 1));
    while (part.starts_with(' ')) part.remove_prefix(1);
    const std::optional<int> number = parseNumber(part, i < 2 ? -kFarthest : 1, kFarthest);
    if (!number) return std::nullopt;
    numbers[i] = *number;
  }
  return PixelRect::fromSize(numbers[0], numbers[1], numbers[2], numbers[3]);
}

}  // namespace

protocol::Tolerances widened(protocol::Tolerances own, const protocol::Tolerances& least) {
  own.tolerance = std::max(own.tolerance, least.tolerance);
  own.maxPixels = std::max(own.maxPixels, least.maxPixels);
  own.pixelmatch = std::max(own.pixelmatch, least.pixelmatch);
  if (least.ssim) own.ssim = std::min(own.ssim.value_or(1), *least.ssim);
  return own;
}

void setTolerance(protocol::Tolerances& tolerances, std::string_view key, std::string_view name,
                  std::string_view text) {
  const auto given = [&](auto value, std::string_view allowed) {
    if (value) return *value;
    throw Error(ErrorCode::BadRequest,
                fmt::format("{} is {}; it takes {}", name, quote(text), allowed));
  };
  if (key == "tolerance") {
    tolerances.tolerance = given(parseNumber(text, 0, 255), "a whole number from 0 to 255");
  } else if (key == "maxPixels") {
    tolerances.maxPixels =
        given(parseNumber<int64_t>(text, 0, INT64_MAX), "a whole number from 0 up");
  } else if (key == "pixelmatch") {
    tolerances.pixelmatch = given(parseNumber(text, 0.0, 1.0), "a threshold from 0 to 1");
  } else if (key == "ssim") {
    tolerances.ssim = given(parseNumber(text, 0.0, 1.0), "a similarity from 0 to 1");
  } else if (key == "ignore") {
    tolerances.ignore.push_back(
        given(parseIgnoredRect(text), "x,y,width,height in whole pixels, with a size above 0"));
  } else {
    throw Error(ErrorCode::BadRequest,
                fmt::format("{} is no parameter; allowed: tolerance, maxPixels, pixelmatch, "
                            "ssim, ignore, response",
                            quote(name)));
  }
}

}  // namespace offstage::server
