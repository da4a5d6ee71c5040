#pragma once

#include "protocol/model/path.hpp"

namespace offstage::renderer::svg {

// Finds points by their distance along a path.
class MeasuredPath {
 public:
  explicit MeasuredPath(const protocol::Path& path);

  double length() const { return chords_.empty() ? 0 : chords_.back().end; }
  // From a space with its origin at that point, and its x axis along the path.
  Affine frameAt(double distance) const;

  // For each point of the path, in WorkMeter's units.
  static constexpr double kWorkPerPoint = 500;

 private:
  struct Chord {
    Vec2 from;
    Vec2 to;
    double end;  // The distance along the path.
  };

  std::vector<Chord> chords_;
};

}  // namespace offstage::renderer::svg
