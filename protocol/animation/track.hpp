#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "protocol/animation/easing.hpp"
#include "protocol/json/json.hpp"
#include "protocol/json/json_builder.hpp"

namespace offstage::protocol {

struct Keyframe {
  double time = 0;
  const Json* value = nullptr;
  Easing easing;  // Of the way to the next key.
};

// One member of a node's `animate`. It knows nothing of what its property means.
struct Track {
  enum class Repeat { None, Loop, PingPong };

  const Json* json = nullptr;
  std::vector<std::string_view> path;
  std::vector<Keyframe> keys;  // At least one, by rising time.
  Repeat repeat = Repeat::None;
};

// Sorted by path, so that a whole comes before its parts.
std::vector<Track> readTracks(const Json& animate);

// The last step of the path that is no index: "stops" in fill.stops.0.1.
std::string_view propertyOf(const Track& track);
bool holdsColors(const Track& track);
bool isIndex(std::string_view step);

// The result has the pointer of the key that it comes from.
Json sampleTrack(const Track& track, double time, JsonBuilder& builder);

// A shallow copy of `node` in which each track's path leads to its value.
Json withValues(const Json& node, std::span<const Track> tracks, std::span<const Json> values,
                JsonBuilder& builder);

}  // namespace offstage::protocol
