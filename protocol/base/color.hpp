#pragma once

#include <optional>
#include <string_view>

namespace offstage {

// sRGB from 0 to 1, with straight alpha.
struct Color {
  float r = 0;
  float g = 0;
  float b = 0;
  float a = 0;

  bool operator==(const Color&) const = default;
  Color operator*(const Color& other) const {
    return {r * other.r, g * other.g, b * other.b, a * other.a};
  }
  Color faded(double opacity) const { return {r, g, b, static_cast<float>(a * opacity)}; }
};

constexpr Color kWhite{1, 1, 1, 1};
constexpr Color kBlack{0, 0, 0, 1};

// The sRGB curve, from a channel to linear light and back. White is 1 in both.
double linearOfSrgb(double channel);
double srgbOfLinear(double light);

// Reads a CSS colour.
std::optional<Color> parseColor(std::string_view text);

// The CSS colour name that `text` most resembles, or nothing.
std::string_view nearestColorName(std::string_view text);

}  // namespace offstage
