#pragma once

#include "protocol/model/path.hpp"

namespace offstage::protocol {

// The numbers of path data's A command.
struct SvgArc {
  Vec2 radii;
  double rotation = 0;
  bool large = false;
  bool clockwise = false;
  Vec2 to;
};

// Continues the path, which ends at `from`, with cubic curves.
void appendSvgArc(Path& path, Vec2 from, const SvgArc& arc);

}  // namespace offstage::protocol
