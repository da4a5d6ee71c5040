#include "renderer/mesh/pose/names.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <set>

#include "protocol/base/error.hpp"
#include "protocol/base/spelling.hpp"

namespace offstage::renderer {
namespace {

constexpr size_t kMostNamesListed = 40;

// `label` gives each of `count` entries.
std::string listOfNames(size_t count, const auto& label) {
  std::vector<std::string> labels(std::min(count, kMostNamesListed));
  for (size_t i = 0; i < labels.size(); ++i) labels[i] = label(i);
  if (count > labels.size()) labels.push_back(fmt::format("and {} more", count - labels.size()));
  return fmt::format("{}", fmt::join(labels, ", "));
}

[[noreturn]] void failClipName(const Rig& rig, const protocol::ClipName& name) {
  std::vector<std::string_view> names;
  names.reserve(rig.clips.size());
  for (const ModelClip& clip : rig.clips) names.push_back(clip.name);
  const auto* text = std::get_if<std::string_view>(&name);
  const std::string wanted = text ? quote(*text) + didYouMean(nearestName(*text, names))
                                  : std::to_string(std::get<int>(name));
  const std::string clips = listOfNames(names.size(), [&](size_t i) {
    return fmt::format("{} {}", i, names[i].empty() ? "(no name)" : quote(names[i]));
  });
  throw Error(ErrorCode::InvalidValue,
              fmt::format("it has no clip {}; {}", wanted,
                          names.empty() ? "it has no animations" : "its clips are " + clips));
}

// Bones come last, since they are seldom what is meant.
[[noreturn]] void failNodeName(const Rig& rig, std::string_view name) {
  std::vector<bool> isBone(rig.nodes.size());
  for (const Rig::Placement& bone : rig.bones) isBone[bone.node] = true;
  std::vector<std::string_view> names;
  for (const bool bones : {false, true}) {
    for (size_t i = 0; i < rig.nodes.size(); ++i) {
      if (isBone[i] == bones && !rig.nodes[i].name.empty()) names.push_back(rig.nodes[i].name);
    }
  }
  const std::string nodes = listOfNames(names.size(), [&](size_t i) { return quote(names[i]); });
  throw Error(
      ErrorCode::InvalidValue,
      fmt::format("it has no node {}{}; {}", quote(name), didYouMean(nearestName(name, names)),
                  names.empty() ? "its nodes have no names" : "its nodes are " + nodes));
}

// A template's param can hold a number as text.
int indexOfClip(const Rig& rig, std::string_view name) {
  const auto named = std::ranges::find(rig.clips, name, &ModelClip::name);
  if (named != rig.clips.end()) return static_cast<int>(named - rig.clips.begin());
  int number = -1;
  const char* end = name.data() + name.size();
  return std::from_chars(name.data(), end, number).ptr == end ? number : -1;
}

}  // namespace

int findClip(const Rig& rig, const protocol::ClipName& name) {
  const auto* text = std::get_if<std::string_view>(&name);
  const int index = text ? indexOfClip(rig, *text) : std::get<int>(name);
  if (index < 0 || index >= std::ssize(rig.clips)) failClipName(rig, name);
  if (const std::string& damage = rig.clips[index].damage; !damage.empty()) {
    throw Error(ErrorCode::InvalidAsset,
                fmt::format("animations[{}] cannot be played: {}", index, damage));
  }
  return index;
}

std::vector<uint8_t> findPlacementsUnder(const Rig& rig, std::span<const std::string_view> names) {
  const std::set<std::string_view> wanted(names.begin(), names.end());
  std::set<std::string_view> found;
  std::vector<bool> isNamed(rig.nodes.size());
  for (size_t i = 0; i < rig.nodes.size(); ++i) {
    isNamed[i] = wanted.contains(rig.nodes[i].name);
    if (isNamed[i]) found.insert(rig.nodes[i].name);
  }
  for (const std::string_view name : names) {
    if (!found.contains(name)) failNodeName(rig, name);
  }
  std::vector<uint8_t> under(rig.placements.size());
  for (size_t i = 0; i < under.size(); ++i) {
    const auto [node, parent] = rig.placements[i];
    under[i] = isNamed[node] || (parent >= 0 && under[parent] != 0);
  }
  return under;
}

}  // namespace offstage::renderer
