#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "protocol/base/error.hpp"
#include "protocol/filters/filter_functions.hpp"
#include "protocol/filters/filter_text.hpp"

namespace offstage::protocol {
namespace {

// Premultiplied, as in CSS.
std::string mixedColorText(const Color& from, const Color& to, double fraction) {
  const double alpha = std::lerp(from.a, to.a, fraction);
  const auto channel = [&](double first, double second) {
    const double mixed = alpha > 0 ? std::lerp(first * from.a, second * to.a, fraction) / alpha : 0;
    return 255 * std::clamp(mixed, 0.0, 1.0);
  };
  return fmt::format("rgb({:f} {:f} {:f} / {:f})", channel(from.r, to.r), channel(from.g, to.g),
                     channel(from.b, to.b), std::clamp(alpha, 0.0, 1.0));
}

// An overshoot is clamped.
std::string mixedArguments(const FilterStep& from, const FilterStep& to, double fraction) {
  const auto between = [&](double first, double second, double least = -kLargestNumber) {
    return std::clamp(std::lerp(first, second, fraction), least, kLargestNumber);
  };
  const std::string color = mixedColorText(from.color, to.color, fraction);
  switch (from.kind) {
    case FilterStep::Kind::Duotone:
      return color + ", " + mixedColorText(from.light, to.light, fraction);
    case FilterStep::Kind::DropShadow:
      return fmt::format("{} {} {} {}", between(from.offset.x, to.offset.x),
                         between(from.offset.y, to.offset.y), between(from.amount, to.amount, 0),
                         color);
    case FilterStep::Kind::HueRotate:
      return fmt::format("{}", between(from.amount, to.amount));
    default:
      return fmt::format("{}", between(from.amount, to.amount, 0));
  }
}

}  // namespace

std::optional<std::string> mixFilters(std::string_view from, std::string_view to, double fraction) {
  std::array<FilterList, 2> ends;
  try {
    ends = {parseFilter(from), parseFilter(to)};
  } catch (const Error&) {
    return std::nullopt;  // Reading the key reports it.
  }
  auto& [first, second] = ends;
  const FilterList& longer = first.size() > second.size() ? first : second;
  FilterList& shorter = first.size() > second.size() ? second : first;
  while (shorter.size() < longer.size()) {
    const FilterStep::Kind kind = longer[shorter.size()].kind;
    if (kind == FilterStep::Kind::Duotone) return std::nullopt;  // Every duotone changes colours.
    shorter.push_back({.kind = kind, .amount = functionOf(kind).unchanged, .color = {}});
  }
  std::string text;
  for (size_t i = 0; i < first.size(); ++i) {
    if (first[i].kind != second[i].kind) return std::nullopt;
    text += fmt::format("{}({}) ", functionOf(first[i].kind).name,
                        mixedArguments(first[i], second[i], fraction));
  }
  return text;
}

}  // namespace offstage::protocol
