#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "protocol/animation/easing.hpp"
#include "protocol/fields/field_index.hpp"
#include "protocol/json/json.hpp"
#include "protocol/json/json_builder.hpp"
#include "protocol/model/repeat.hpp"

namespace offstage::protocol {

inline constexpr Choice<Repeat> kRepeats[] = {
    {"none", Repeat::None}, {"loop", Repeat::Loop}, {"pingpong", Repeat::PingPong}};

struct Keyframe {
  double time = 0;
  const Json* value = nullptr;
  Easing easing;  // Of the way to the next key.
};

// One member of a node's `animate`. All that it knows of its property is in `traits`.
struct Track {
  const Json* json = nullptr;
  std::vector<std::string_view> path;
  std::vector<Keyframe> keys;  // At least one, by rising time.
  Repeat repeat = Repeat::None;
  Traits traits;
};

extern const Kind kAnimation;
inline constexpr Kind kAnimations{.schema = kItemsByName, .item = &kAnimation};

// Sorted by path, so that a whole comes before its parts.
std::vector<Track> readTracks(const Json& animate, const FieldIndex& fields, ReadContext& context);

struct FieldName {
  std::string_view parent;
  std::string_view key;
};

// The last two keys of a path from a node: "fill" and "stops" in fill.stops.0.1. The node's own
// fields have the parent "children".
FieldName fieldAt(std::span<const std::string_view> path);

// The result has the pointer of the key that it comes from.
Json sampleTrack(const Track& track, double time, JsonBuilder& builder);

// A shallow copy of `node` in which each track's path leads to its value.
Json withValues(const Json& node, std::span<const Track> tracks, std::span<const Json> values,
                const FieldIndex& fields, JsonBuilder& builder);

}  // namespace offstage::protocol
