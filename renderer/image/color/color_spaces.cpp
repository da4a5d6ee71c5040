#include "renderer/image/color/color_spaces.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/matrix.hpp>

#include "protocol/base/assert.hpp"

namespace offstage::renderer {
namespace {

struct Primaries {
  int code;
  glm::dvec2 red, green, blue, white;
};

constexpr glm::dvec2 kWhiteD65{0.3127, 0.329};
constexpr glm::dvec2 kWhiteC{0.31, 0.316};

constexpr auto kPrimaries = std::to_array<Primaries>({
    {1, {0.64, 0.33}, {0.3, 0.6}, {0.15, 0.06}, kWhiteD65},           // BT.709 and sRGB
    {4, {0.67, 0.33}, {0.21, 0.71}, {0.14, 0.08}, kWhiteC},           // NTSC of 1953
    {5, {0.64, 0.33}, {0.29, 0.6}, {0.15, 0.06}, kWhiteD65},          // BT.601, 625 lines
    {6, {0.63, 0.34}, {0.31, 0.595}, {0.155, 0.07}, kWhiteD65},       // BT.601, 525 lines
    {7, {0.63, 0.34}, {0.31, 0.595}, {0.155, 0.07}, kWhiteD65},       // SMPTE 240
    {8, {0.681, 0.319}, {0.243, 0.692}, {0.145, 0.049}, kWhiteC},     // Film
    {9, {0.708, 0.292}, {0.17, 0.797}, {0.131, 0.046}, kWhiteD65},    // BT.2020 and BT.2100
    {10, {1, 0}, {0, 1}, {0, 0}, {1.0 / 3, 1.0 / 3}},                 // XYZ
    {11, {0.68, 0.32}, {0.265, 0.69}, {0.15, 0.06}, {0.314, 0.351}},  // DCI-P3
    {12, {0.68, 0.32}, {0.265, 0.69}, {0.15, 0.06}, kWhiteD65},       // Display P3
    {22, {0.63, 0.34}, {0.295, 0.605}, {0.155, 0.077}, kWhiteD65},    // EBU 3213
});

// To the responses of the eye's cones, as Bradford's model has them, with 1 for those to white.
glm::dmat3 toAdaptedCones(int code) {
  const auto* primaries = std::ranges::find(kPrimaries, code, &Primaries::code);
  OFFSTAGE_ASSERT(primaries != kPrimaries.end());
  const auto xyz = [](glm::dvec2 at) { return glm::dvec3(at, 1 - at.x - at.y); };
  const auto scaling = [](glm::dvec3 by) { return glm::dmat3(by.x, 0, 0, 0, by.y, 0, 0, 0, by.z); };
  const glm::dmat3 toCones(0.8951, -0.7502, 0.0389, 0.2664, 1.7135, -0.0685, -0.1614, 0.0367,
                           1.0296);
  const glm::dmat3 corners(xyz(primaries->red), xyz(primaries->green), xyz(primaries->blue));
  const glm::dvec3 white = xyz(primaries->white);
  return scaling(1.0 / (toCones * white)) * toCones * corners *
         scaling(glm::inverse(corners) * white);
}

// A power, with a straight piece below `knee`.
double lightOfPowerCurve(double signal, double offset, double power, double knee, double slope) {
  return signal < knee ? signal / slope : std::pow((signal + offset) / (1 + offset), power);
}

double nitsOfPq(double signal) {
  const double root = std::pow(signal, 32.0 / 2523);
  const double ratio = std::max(root - 107.0 / 128, 0.0) / (2413.0 / 128 - 2392.0 / 128 * root);
  return 10'000 * std::pow(ratio, 8192.0 / 1305);
}

double sceneLightOfHlg(double signal) {
  if (signal <= 0.5) return signal * signal / 3;
  return (std::exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12;
}

}  // namespace

bool hasPrimaries(int code) { return std::ranges::count(kPrimaries, code, &Primaries::code) > 0; }

glm::dmat3 betweenPrimaries(int from, int to) {
  return glm::inverse(toAdaptedCones(to)) * toAdaptedCones(from);
}

std::optional<double> lightOfSignal(int transfer, double signal) {
  const auto logarithmic = [&](double decades) {
    return signal > 0 ? std::pow(10, (signal - 1) * decades) : 0;
  };
  switch (transfer) {
    case 1:  // These give a camera's curve. A display shows them all by BT.1886.
    case 6:
    case 11:
    case 12:
    case 14:
    case 15:
      return std::pow(signal, 2.4);
    case 4:
      return std::pow(signal, 2.2);
    case 5:
      return std::pow(signal, 2.8);
    case 7:
      return lightOfPowerCurve(signal, 0.1115, 1 / 0.45, 0.0913, 4);
    case 8:
      return signal;
    case 9:
      return logarithmic(2);
    case 10:
      return logarithmic(2.5);
    case 13:
      return lightOfPowerCurve(signal, 0.055, 2.4, 0.04045, 12.92);
    case 16:
      return nitsOfPq(signal) / kReferenceWhiteNits;
    case 17:
      return std::pow(signal, 2.6) * 52.37 / 48;
    case 18:
      return sceneLightOfHlg(signal);
    default:
      return std::nullopt;
  }
}

}  // namespace offstage::renderer
