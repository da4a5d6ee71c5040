#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "protocol/animation/track.hpp"
#include "protocol/fields/rows.hpp"

namespace offstage::protocol {
namespace {

std::vector<std::string_view> readPropertyPath(const Json& track) {
  constexpr size_t kMostSteps = 32;
  const std::string_view name = track.key();
  std::vector<std::string_view> path;
  for (size_t start = 0; start <= name.size(); start += path.back().size() + 1) {
    const std::string_view step = name.substr(start, name.find('.', start) - start);
    if (step.empty() || step.find('[') != std::string_view::npos || path.size() == kMostSteps) {
      failAt(track, ErrorCode::InvalidValue,
             fmt::format("Got the property {}; give up to {} keys and indices joined by dots, such "
                         R"(as "transform3d.rotation.1")",
                         quote(name), kMostSteps));
    }
    if (step == "children" || step == "animate" || (step == "type" && path.empty())) {
      failAt(track, ErrorCode::InvalidValue,
             fmt::format(R"({} cannot be animated; give each node its own "animate", and use )"
                         R"("visible" to swap nodes)",
                         quote(step)));
    }
    path.push_back(step);
  }
  return path;
}

Keyframe readKeyframe(const Json& value, const Easing& easing) {
  constexpr std::string_view kForm = "a key, [time, value] or [time, value, ease]";
  const std::span<const Json> parts = readArray(value, kForm);
  if (parts.size() != 2 && parts.size() != 3) failValue(value, kForm);
  if (isAbsent(parts[1])) failType(parts[1], "the property's value");
  const bool hasEase = parts.size() == 3 && !isAbsent(parts[2]);
  return {readNumber(parts[0]), &parts[1], hasEase ? readEasing(parts[2]) : easing};
}

std::vector<Keyframe> readKeyframes(const Json& value, const Easing& easing) {
  constexpr std::string_view kForm = "one or more keys, [[time, value], ...]";
  if (readArray(value, kForm).empty()) failValue(value, kForm);
  std::vector<Keyframe> keys;
  keys.reserve(value.items().size());
  for (const Json& item : value.items()) {
    const Keyframe key = readKeyframe(item, easing);
    if (!keys.empty() && key.time <= keys.back().time) {
      failValue(item.items()[0],
                fmt::format(R"(a time after the previous key's, {} (to jump, use the ease "step"))",
                            keys.back().time));
    }
    keys.push_back(key);
  }
  return keys;
}

struct WrittenTrack {
  Track track;
  Easing easing;  // For the keys that have none.
};

void readPropertyName(WrittenTrack& written, ObjectReader& reader) {
  written.track.json = &reader.json();
  written.track.path = readPropertyPath(reader.json());
}

void readKeys(WrittenTrack& written, const Json& value, ObjectReader& /*reader*/) {
  written.track.keys = readKeyframes(value, written.easing);
}

constexpr KindOf<readEasing> kEase{{
    .name = "ease",
    .schema = R"--({"anyOf": [
        {"type": ["string", "null"], "examples": ["linear", "ease-in-out", "step", "steps(4)",
                                                  "cubic-bezier(0.2, 0, 0, 1)", "easeOutBack"]},
        {"$ref": "@numbers", "minItems": 4, "maxItems": 4, "examples": [[0.2, 0, 0, 1]]}]})--",
}};

constexpr Kind kKeys{
    .description =
        "[time, value] or [time, value, ease], by rising time. A key's ease leads to the next key.",
    .schema = R"({"type": "array", "minItems": 1, "examples": [[[0, 0], [1, 100]]],
        "items": {"type": "array", "minItems": 2, "maxItems": 3,
                  "prefixItems": ["@number", {"not": {"type": "null"}}, "@ease"]}})",
};

constexpr Row kTrackRows[] = {
    step<readPropertyName>(),
    field<&WrittenTrack::easing>("ease", kEase, "For the keys that have none of their own.")
        .byDefault(R"("linear")"),
    fieldReadBy<readKeys>("keys", kKeys).required(),
    field<&WrittenTrack::track, &Track::repeat>("repeat", choice<kRepeats>(),
                                                "What follows the last key."),
};
constexpr Table<WrittenTrack> kTrackFields{
    {.noun = "an animation {keys, ease, repeat}", .manual = "animation.md#keys"}, kTrackRows};

}  // namespace

constexpr Kind kAnimation{.name = "animation", .table = &kTrackFields};

std::vector<Track> readTracks(const Json& animate, const FieldIndex& fields, ReadContext& context) {
  if (animate.kind() != Json::Kind::Object) failType(animate, "{property: {keys, ease, repeat}}");
  std::vector<Track> tracks;
  for (const Json& member : animate.items()) {
    if (isIgnored(member)) continue;
    Track& track = tracks.emplace_back(readObject<kTrackFields>(member, context).track);
    const auto [parent, key] = fieldAt(track.path);
    track.traits = fields.traitsOf(parent, key);
  }
  std::sort(tracks.begin(), tracks.end(),
            [](const Track& a, const Track& b) { return a.path < b.path; });
  return tracks;
}

}  // namespace offstage::protocol
