#pragma once

#include "renderer/svg/draw/draw.hpp"

namespace offstage::renderer::svg {

// One drawing of a picture, or a dry run of it that only adds up the cost.
class Job {
 public:
  struct TooMuch {};

  explicit Job(DrawMarkup drawMarkup) : drawMarkup_(std::move(drawMarkup)) {}
  explicit Job(double mostWork) : mostWork_(mostWork) {}

  bool isDryRun() const { return !drawMarkup_; }
  DrawingCost cost() const { return cost_; }

  // In WorkMeter's units.
  void charge(double work) {
    if (!isDryRun()) return;
    cost_.work += std::isnan(work) ? INFINITY : work;
    if (cost_.work > mostWork_) throw TooMuch{};
  }

  // Negative for memory that is given back.
  void hold(double bytes) {
    heldBytes_ += bytes;
    cost_.peakBytes = std::max(cost_.peakBytes, heldBytes_);
  }

  void draw(const std::string& xml, PremultipliedImage& argb) const { drawMarkup_(xml, argb); }

 private:
  DrawMarkup drawMarkup_;
  double mostWork_ = 0;
  DrawingCost cost_;
  double heldBytes_ = 0;
};

}  // namespace offstage::renderer::svg
