#include "renderer/fills/images/edge_distance.hpp"

#include <limits>

namespace offstage::renderer {
namespace {

constexpr float kNoEdge = std::numeric_limits<float>::infinity();
constexpr float kHalfAlpha = 127.5F;

// The rows or the columns of a bitmap.
struct PixelLines {
  size_t at(int line, int pixel) const { return line * lineStep + pixel * pixelStep; }

  int count;
  int length;
  size_t lineStep;
  size_t pixelStep;
};

// The distance along each line to the nearest place on it where the edge crosses.
void measureAlong(const Mask& alpha, const PixelLines& lines, std::vector<float>& distances) {
  for (int line = 0; line < lines.count; ++line) {
    float last = -kNoEdge;
    int done = 0;
    const auto fillUpTo = [&](int end, float next) {
      for (; done < end; ++done) {
        const auto place = static_cast<float>(done);
        distances[lines.at(line, done)] = std::min(place - last, next - place);
      }
      last = next;
    };
    for (int pixel = 1; pixel < lines.length; ++pixel) {
      const float before = alpha.bytes[lines.at(line, pixel - 1)];
      const float after = alpha.bytes[lines.at(line, pixel)];
      if ((before > kHalfAlpha) == (after > kHalfAlpha)) continue;
      fillUpTo(pixel, static_cast<float>(pixel) - (after - kHalfAlpha) / (after - before));
    }
    fillUpTo(lines.length, kNoEdge);
  }
}

// Lowers `squares` to the squared distance to the nearest crossing on any line. Across the lines,
// each gives a parabola, and their lower envelope is found in one sweep, after Felzenszwalb and
// Huttenlocher.
void measureAcross(const std::vector<float>& along, const PixelLines& lines,
                   std::vector<float>& squares) {
  struct Parabola {
    double vertex;
    double height;
    double lowestFrom;
  };
  std::vector<Parabola> envelope;
  for (int pixel = 0; pixel < lines.length; ++pixel) {
    envelope.clear();
    for (int line = 0; line < lines.count; ++line) {
      const double distance = along[lines.at(line, pixel)];
      if (distance == kNoEdge) continue;
      Parabola next{1.0 * line, distance * distance, -kNoEdge};
      for (; !envelope.empty(); envelope.pop_back()) {
        const Parabola& last = envelope.back();
        next.lowestFrom = ((next.height - last.height) / (next.vertex - last.vertex) + next.vertex +
                           last.vertex) /
                          2;
        if (next.lowestFrom > last.lowestFrom) break;
      }
      envelope.push_back(next);
    }
    size_t lowest = 0;
    for (int line = 0; line < lines.count && !envelope.empty(); ++line) {
      while (lowest + 1 < envelope.size() && envelope[lowest + 1].lowestFrom <= line) ++lowest;
      const double across = line - envelope[lowest].vertex;
      float& square = squares[lines.at(line, pixel)];
      square = std::min(square, static_cast<float>(across * across + envelope[lowest].height));
    }
  }
}

}  // namespace

std::vector<float> distancesFromEdge(const Mask& alpha) {
  std::vector<float> result(alpha.bytes.size(), kNoEdge);
  std::vector<float> along(result.size());
  for (const PixelLines& lines : {PixelLines{alpha.height, alpha.width, alpha.stride(), 1},
                                  PixelLines{alpha.width, alpha.height, 1, alpha.stride()}}) {
    measureAlong(alpha, lines, along);
    measureAcross(along, lines, result);
  }
  for (size_t i = 0; i < result.size(); ++i) {
    result[i] =
        std::copysign(std::sqrt(result[i]), kHalfAlpha - static_cast<float>(alpha.bytes[i]));
  }
  return result;
}

}  // namespace offstage::renderer
