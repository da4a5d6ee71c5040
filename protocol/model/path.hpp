#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "protocol/base/geometry.hpp"

namespace offstage::protocol {

// Lines and cubic curves. Every subpath starts with a Move.
struct Path {
  enum class Verb : uint8_t { Move, Line, Cubic, Close };  // Using 1, 1, 3 and 0 points.

  std::vector<Verb> verbs;
  std::vector<Vec2> points;

  void moveTo(Vec2 to) {
    verbs.push_back(Verb::Move);
    points.push_back(to);
  }
  void lineTo(Vec2 to) {
    verbs.push_back(Verb::Line);
    points.push_back(to);
  }
  void cubicTo(Vec2 first, Vec2 second, Vec2 to) {
    verbs.push_back(Verb::Cubic);
    points.insert(points.end(), {first, second, to});
  }
  void close() { verbs.push_back(Verb::Close); }
};

// Reads SVG path data. Throws an Error that gives the offset of a mistake.
Path parsePathData(std::string_view data);

}  // namespace offstage::protocol
