#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "protocol/base/limits.hpp"
#include "protocol/model/drawable.hpp"

// What a file says of its frames besides their pixels, which a sheet that repacks it keeps.
namespace offstage::renderer {

struct FrameDetails {
  std::string name;
  std::optional<Vec2> pivot;              // As fractions of the untrimmed size.
  std::optional<protocol::Insets> slice;  // Nine-slice borders, in pixels.
  std::optional<double> ms;               // How long it shows.
};

struct FrameSequence {
  std::string name;
  std::vector<size_t> frames;  // For each step. A frame may come more than once.
  std::vector<double> ms;      // For each step, or empty if the file does not say.
  int plays = 0;               // 0 is for ever.
};

// Aseprite's name for a run of frames.
struct FrameTag {
  enum class Direction { Forward, Reverse, PingPong, PingPongReverse };

  std::string name;
  int from = 0;
  int to = 0;  // Included.
  Direction direction = Direction::Forward;
  int repeat = 0;  // 0 is for ever. Each way of a ping-pong counts as one.
};

// Where one of Aseprite's slices lies from `frame` on. `center` and `pivot` count from `bounds`.
struct SliceKey {
  int frame = 0;
  PixelRect bounds;
  std::optional<PixelRect> center;
  std::optional<Vec2> pivot;
};
using SliceKeys = std::vector<SliceKey>;

// Gives frames of this size the pivot of the first slice that has one, and the borders of the first
// nine-slice that covers them exactly.
void applySlices(std::span<const SliceKeys> slices, PixelSize size, std::span<FrameDetails> frames);

// `STEM_TAG` for each tag or, with no tags, `STEM` for all the frames. Throws LimitExceeded.
std::vector<FrameSequence> sequencesOfTags(std::span<const FrameTag> tags,
                                           std::span<const FrameDetails> frames,
                                           const std::string& stem, const Limits& limits);

// Throws LimitExceeded.
void checkStepCount(size_t steps, const Limits& limits);

// The borders of a nine-slice whose middle is `center`.
protocol::Insets bordersAround(const PixelRect& center, PixelSize size);

}  // namespace offstage::renderer
