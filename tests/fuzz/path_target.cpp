#include <fmt/core.h>

#include <cmath>

#include "protocol/base/limits.hpp"
#include "protocol/model/path.hpp"
#include "tests/fuzz/targets.hpp"

namespace offstage {
namespace {

std::string pathDataOf(const Path& path) {
  constexpr int kPointsOfVerb[] = {1, 1, 3, 0};
  std::string data;
  size_t used = 0;
  for (const Path::Verb verb : path.verbs) {
    data += "MLCZ"[static_cast<int>(verb)];
    for (int i = 0; i < kPointsOfVerb[static_cast<int>(verb)]; ++i) {
      const Vec2 point = path.points.at(used++);
      data += fmt::format("{} {} ", point.x, point.y);
    }
  }
  require(used == path.points.size(), "every point belongs to a verb", data);
  return data;
}

}  // namespace

void fuzzPath(std::string_view input) {
  Path path;
  if (refusalOf([&] { path = parsePathData(input); })) return;
  const std::string data = pathDataOf(path);
  bool writable = true;
  for (const Vec2 point : path.points) {
    require(std::isfinite(point.x) && std::isfinite(point.y), "points are finite", data);
    writable = writable && std::max(std::abs(point.x), std::abs(point.y)) <= kLargestNumber;
  }
  if (!writable) return;
  const Path again = parsePathData(data);
  require(again.verbs == path.verbs && again.points == path.points,
          "a path that is written out reads back the same", data);
}

}  // namespace offstage
