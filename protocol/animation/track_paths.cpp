#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <vector>

#include "protocol/animation/track.hpp"
#include "protocol/json/values.hpp"

namespace offstage::protocol {
namespace {

bool isIndex(std::string_view step) {
  return step.find_first_not_of("0123456789") == std::string_view::npos &&
         (step.size() == 1 || !step.starts_with('0'));
}

// Copies each object and array on the tracks' paths once, however many paths go through it.
class PathWriter {
 public:
  PathWriter(std::span<const Track> tracks, std::span<const Json> values, const FieldIndex& fields,
             JsonBuilder& builder)
      : first_(tracks.data()), values_(values), fields_(fields), builder_(builder) {}

  // The first `depth` steps of all these tracks lead to `target`.
  void writeMembers(Json& target, std::span<const Track> tracks, size_t depth) {
    const std::vector<Tracks> branches = branchesOf(tracks, depth);
    const std::span<const Json> old =
        target.kind() == Json::Kind::Object ? target.items() : std::span<const Json>();
    const std::span<Json> members = builder_.allocate(branches.size() + old.size());
    size_t count = branches.size();
    for (const Json& member : old) {
      if (isIgnored(member)) continue;
      const auto branch = std::partition_point(branches.begin(), branches.end(), [&](Tracks some) {
        return some[0].path[depth] < member.key();
      });
      const bool animated = branch != branches.end() && (*branch)[0].path[depth] == member.key();
      members[animated ? branch - branches.begin() : count++] = member;
    }
    for (size_t i = 0; i < branches.size(); ++i) write(members[i], branches[i], depth + 1);
    JsonBuilder::setObject(target, members.first(count));
  }

 private:
  using Tracks = std::span<const Track>;

  static std::vector<Tracks> branchesOf(Tracks tracks, size_t depth) {
    std::vector<Tracks> branches;
    while (!tracks.empty()) {
      size_t count = 1;
      while (count < tracks.size() && tracks[count].path[depth] == tracks[0].path[depth]) ++count;
      branches.push_back(tracks.first(count));
      tracks = tracks.subspan(count);
    }
    return branches;
  }

  [[noreturn]] static void failStep(const Track& track, size_t depth, std::string_view problem) {
    failAt(*track.json, ErrorCode::InvalidValue,
           fmt::format("Cannot animate {}: {} {}", quote(track.json->key()),
                       quote(track.path[depth - 1]), problem));
  }

  void write(Json& target, Tracks tracks, size_t depth) {
    const std::string_view key = tracks[0].path[depth - 1];
    if (tracks[0].path.size() == depth) {
      target = values_[tracks.data() - first_];
      // A value lies in a key's array, so its pointer does not depend on this name.
      JsonBuilder::rename(target, key);
      tracks = tracks.subspan(1);
      if (tracks.empty()) return;
    }
    const Track& track = tracks[0];
    if (isAbsent(target)) JsonBuilder::standIn(target, *track.json, key);
    if (target.kind() == Json::Kind::Array || isIndex(track.path[depth])) {
      return writeElements(target, tracks, depth);
    }
    const bool switchedOn = target.kind() == Json::Kind::Boolean && target.boolean();
    if (target.kind() != Json::Kind::Object && !isAbsent(target) && !switchedOn) {
      failStep(track, depth, "is not an object in this node");
    }
    writeMembers(target, tracks, depth);
  }

  void writeElements(Json& target, Tracks tracks, size_t depth) {
    const std::span<Json> elements = copyElements(target, tracks[0], depth);
    for (const Tracks branch : branchesOf(tracks, depth)) {
      const std::string_view step = branch[0].path[depth];
      size_t index = SIZE_MAX;
      if (isIndex(step)) std::from_chars(step.data(), step.data() + step.size(), index);
      if (index >= elements.size()) {
        failStep(branch[0], depth,
                 fmt::format("is an array of {}, indexed from 0", elements.size()));
      }
      write(elements[index], branch, depth + 1);
    }
    JsonBuilder::setArray(target, elements);
  }

  std::span<Json> copyElements(const Json& target, const Track& track, size_t depth) {
    if (target.kind() == Json::Kind::Array) {
      const std::span<Json> elements = builder_.allocate(target.items().size());
      std::copy(target.items().begin(), target.items().end(), elements.begin());
      return elements;
    }
    const auto [parent, key] = fieldAt(std::span(track.path).first(depth));
    const ImpliedArray implied = fields_.impliedArrayOf(parent, key);
    const bool standsForArray = isAbsent(target) || target.kind() == Json::Kind::Number;
    if (implied.size == 0 || !standsForArray || isIndex(track.path[depth - 1])) {
      failStep(track, depth, "is not an array in this node");
    }
    Json element = target;
    if (isAbsent(target)) JsonBuilder::setNumber(element, implied.value);
    const std::span<Json> elements = builder_.allocate(implied.size);
    std::fill(elements.begin(), elements.end(), element);
    return elements;
  }

  const Track* first_;
  std::span<const Json> values_;
  const FieldIndex& fields_;
  JsonBuilder& builder_;
};

}  // namespace

FieldName fieldAt(std::span<const std::string_view> path) {
  const auto key = std::find_if_not(path.rbegin(), path.rend(), isIndex);
  if (key == path.rend()) return {};
  const auto parent = std::find_if_not(key + 1, path.rend(), isIndex);
  return {parent == path.rend() ? "children" : *parent, *key};
}

Json withValues(const Json& node, std::span<const Track> tracks, std::span<const Json> values,
                const FieldIndex& fields, JsonBuilder& builder) {
  Json copy = node;
  PathWriter(tracks, values, fields, builder).writeMembers(copy, tracks, 0);
  return copy;
}

}  // namespace offstage::protocol
