#pragma once

#include <optional>

#include "protocol/model/output.hpp"
#include "renderer/image/bitmap.hpp"

namespace offstage::renderer {

struct SizeForecast {
  double bytes = 0;     // Of the whole file, going by the bands that were encoded.
  bool isOver = false;  // Those bands alone have clearly more bytes than were allowed.
};

// Encodes bands from all over the picture, until they pass `mostBytes` or seem unlikely to. This is
// for encoders that give no byte before they have done all their work. Absent for others, and for a
// picture of too few rows.
std::optional<SizeForecast> forecastSize(const StraightImage& image, const protocol::Output& output,
                                         double mostBytes);

}  // namespace offstage::renderer
