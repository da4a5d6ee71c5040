#pragma once

#include <array>

#include "renderer/path/scan/samples.hpp"

namespace offstage::renderer {

// Rows are scanned in bands of this many, whose lines fill one vector of bytes.
constexpr int kBandRows = 2;
constexpr int kBandLines = kBandRows * kSamplesAcross;
// A band is scanned in slabs of this many columns, whose samples stay in the processor's cache.
constexpr int kSlabColumns = 128;

// The part of a polygon's side that lies in the window. It runs downwards whichever way it was
// drawn, so that two sides that coincide cross each line at the same place.
template <typename Fixed, int FractionBits>
struct BasicEdge {
  static constexpr int kFractionBits = FractionBits;

  Fixed x;     // Where it crosses `line`, in samples.
  Fixed step;  // From one line to the next.
  int32_t line;
  int32_t end;  // The first line below it.
  int32_t direction;
};

// Measured from the window's left side.
using WholeEdge = BasicEdge<int64_t, 32>;
// A part of that, within one slab and measured from its left side.
using Edge = BasicEdge<int32_t, 18>;

}  // namespace offstage::renderer
