#pragma once

#include <glm/mat3x3.hpp>
#include <optional>

// The primaries and transfer functions of ITU-T H.273, by their codes.
namespace offstage::renderer {

// The white of a page among HDR colours, by ITU-R BT.2408.
constexpr double kReferenceWhiteNits = 203;

bool hasPrimaries(int code);
// For linear light. White stays white.
glm::dmat3 betweenPrimaries(int from, int to);

// For a signal from 0 to 1. White is 1, except that HLG gives a scene's light, of which 1 is the
// most. Absent for an unknown code.
std::optional<double> lightOfSignal(int transfer, double signal);

}  // namespace offstage::renderer
