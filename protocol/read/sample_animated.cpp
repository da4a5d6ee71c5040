#include "protocol/read/sample_animated.hpp"

#include <algorithm>
#include <cmath>
#include <memory>
#include <set>
#include <vector>

#include "protocol/animation/track.hpp"
#include "protocol/base/blame.hpp"
#include "protocol/read/document_fields.hpp"

// Keys are checked by reading the node as it is at their times, so no field needs code of its own.
namespace offstage::protocol {
namespace {

// One number or the items of an array of numbers, and otherwise nothing.
std::span<const Json> numbersIn(const Json& value) {
  const std::span<const Json> items =
      value.kind() == Json::Kind::Array ? value.items() : std::span(&value, 1);
  const auto isNumber = [](const Json& item) { return item.kind() == Json::Kind::Number; };
  return std::all_of(items.begin(), items.end(), isNumber) ? items : std::span<const Json>();
}

// The reader accepts a range of numbers. So among keys of one shape, it is enough to check those
// with the least value, the greatest value and a fraction in each place.
void addExtremeTimes(std::span<const Keyframe* const> keys, std::set<double>& times) {
  for (size_t i = 0, size = numbersIn(*keys[0]->value).size(); i < size; ++i) {
    const auto number = [i](const Keyframe* key) {
      return (key->value->kind() == Json::Kind::Array ? key->value->items()[i] : *key->value)
          .number();
    };
    const auto [least, greatest] = std::minmax_element(
        keys.begin(), keys.end(), [&](auto* a, auto* b) { return number(a) < number(b); });
    const auto fraction = std::find_if(keys.begin(), keys.end(), [&](auto* key) {
      return number(key) != std::floor(number(key));
    });
    times.insert({(*least)->time, (*greatest)->time});
    if (fraction != keys.end()) times.insert((*fraction)->time);
  }
}

// Adds the times of enough keys that if those are valid, all are.
void addTimesToCheck(const Track& track, std::set<double>& times) {
  const Json& first = *track.keys[0].value;
  const size_t size = numbersIn(first).size();
  std::vector<const Keyframe*> alike;
  std::set<std::pair<Json::Kind, std::string_view>> tried;
  for (const Keyframe& key : track.keys) {
    const Json& value = *key.value;
    bool needsCheck = true;
    if (size > 0 && value.kind() == first.kind() && numbersIn(value).size() == size) {
      alike.push_back(&key);
      needsCheck = false;
    } else if (value.kind() == Json::Kind::Boolean) {
      needsCheck = tried.emplace(value.kind(), value.boolean() ? "true" : "false").second;
    } else if (value.kind() == Json::Kind::String) {
      const bool color = track.traits.colors && parseColor(value.string());
      needsCheck = tried.emplace(value.kind(), color ? "black" : value.string()).second;
    }
    if (needsCheck) times.insert(key.time);
  }
  if (!alike.empty()) addExtremeTimes(alike, times);
}

// About what reading it costs, in values. A src or a text is not looked into.
size_t readingCost(const Json& value) {
  size_t cost = 1;
  if (value.kind() == Json::Kind::Array || value.kind() == Json::Kind::Object) {
    for (const Json& item : value.items()) cost += readingCost(item);
  } else if (value.kind() == Json::Kind::String && value.key() != "src" && value.key() != "text") {
    cost += value.string().size() / 8;
  }
  return cost;
}

Json withoutMember(const Json& object, std::string_view key, JsonBuilder& builder) {
  const std::span<Json> members = builder.allocate(object.items().size());
  const auto end =
      std::copy_if(object.items().begin(), object.items().end(), members.begin(),
                   [key](const Json& it) { return it.key() != key && !isIgnored(it); });
  Json copy = object;
  JsonBuilder::setObject(copy, {members.begin(), end});
  return copy;
}

// Unlike a sample, this reaches the last key of a loop.
Json valueToCheck(const Track& track, double time, JsonBuilder& builder) {
  const auto key = std::partition_point(track.keys.begin(), track.keys.end(),
                                        [time](const Keyframe& it) { return it.time < time; });
  if (key != track.keys.end() && key->time == time) return *key->value;
  return sampleTrack(track, time, builder);
}

// The reader reports an unknown property at the value that was put there, such as
// ANIMATE/property/keys/0/1. This moves the error to the property's name.
void blamePropertyName(Error& error, const Json& animate) {
  const std::string prefix = animate.pointer() + '/';
  if (error.code != ErrorCode::UnknownKey || !error.pointer.starts_with(prefix)) return;
  const std::string_view rest = std::string_view(error.pointer).substr(prefix.size());
  if (std::count(rest.begin(), rest.end(), '/') != 3) return;
  error.pointer.resize(prefix.size() + rest.find('/'));
}

void checkKeys(const Json& node, const Json& animate, std::span<const Track> tracks,
               CheckStill check, ReadContext& context) {
  std::set<double> times;
  for (const Track& track : tracks) addTimesToCheck(track, times);
  JsonBuilder builder;
  const Json childless = withoutMember(node, "children", builder);
  std::vector<Json> values(tracks.size());
  for (const double time : times) {
    JsonBuilder scratch;
    for (size_t i = 0; i < tracks.size(); ++i) values[i] = valueToCheck(tracks[i], time, scratch);
    const Json trial = withValues(childless, tracks, values, documentFields(), scratch);
    ReadContext trialContext(context.limits());
    trialContext.time = time;
    trialContext.camera = context.camera;
    trialContext.cameraNames = context.cameraNames;
    amendErrors([&] { check(trial, trialContext); },
                [&](Error& error) { blamePropertyName(error, animate); });
    context.addKeyChecks(animate, readingCost(trial) + trialContext.values());
  }
}

}  // namespace

const Json& sampleAnimated(const Json& object, const Json& animate, CheckStill check,
                           ReadContext& context) {
  if (!context.samples) context.samples = std::make_shared<JsonBuilder>();
  JsonBuilder& builder = *context.samples;
  const std::vector<Track> tracks = readTracks(animate, documentFields(), context);
  const Json still = withoutMember(object, "animate", builder);
  if (context.isFirstReading) checkKeys(still, animate, tracks, check, context);

  std::vector<Json> values;
  values.reserve(tracks.size());
  for (const Track& track : tracks) values.push_back(sampleTrack(track, context.time, builder));
  Json& sampled = builder.allocate(1)[0];
  sampled = withValues(still, tracks, values, documentFields(), builder);
  return sampled;
}

}  // namespace offstage::protocol
