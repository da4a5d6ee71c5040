#include "protocol/read/fields.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <vector>

#include "protocol/base/spelling.hpp"

namespace offstage::protocol {
namespace {

constexpr size_t kTrackedMembers = 64;

// Of many unknown keys, only the first few are worth comparing with the known ones.
std::vector<const Json*> firstUnknown(const Json& object, std::span<const std::string_view> known) {
  constexpr size_t kEnough = 32;
  std::vector<const Json*> unknown;
  for (const Json& member : object.items()) {
    if (isIgnored(member) || std::count(known.begin(), known.end(), member.key()) > 0) continue;
    unknown.push_back(&member);
    if (unknown.size() == kEnough) break;
  }
  return unknown;
}

std::string unknownKeyMessage(const Json& member, std::string_view noun, std::string_view meant) {
  return fmt::format("Unknown key {} in {}{}", quote(member.key()), noun, didYouMean(meant));
}

}  // namespace

Fields::Fields(const Json& object, std::string_view noun) : object_(object), noun_(noun) {
  if (object.kind() != Json::Kind::Object) failType(object, fmt::format("{} as an object", noun));
  for (const Json& member : object.items()) presentBits_ |= keyBit(member.key());
}

const Json* Fields::take(std::string_view name) {
  const std::span<const Json> members = object_.items();
  for (size_t i = 0; i < members.size(); ++i) {
    const std::string_view key = members[i].key();
    if (key.size() != name.size() || key[0] != name[0] || key != name) continue;
    if (i < kTrackedMembers) takenMembers_ |= uint64_t{1} << i;
    return isAbsent(members[i]) ? nullptr : &members[i];
  }
  return nullptr;
}

const Json& Fields::type() {
  if (const Json* member = find("type")) return *member;
  constexpr std::array<std::string_view, 1> kType{"type"};
  for (const Json* member : firstUnknown(object_, kType)) {
    if (nearestName(member->key(), kType).empty()) continue;
    failAt(*member, ErrorCode::UnknownKey, unknownKeyMessage(*member, noun_, "type"));
  }
  failMissing("type");
}

void Fields::exclude(Key key, std::initializer_list<std::string_view> others) const {
  if (!object_.find(key.name)) return;
  for (const std::string_view other : others) {
    if (const Json* member = object_.find(other)) {
      failAt(*member, ErrorCode::InvalidValue,
             fmt::format(R"(Got both "{}" and "{}"; {} takes one or the other)", key.name, other,
                         noun_));
    }
  }
}

void Fields::finish() const {
  const size_t count = object_.items().size();
  const bool allTaken = count < kTrackedMembers && takenMembers_ == (uint64_t{1} << count) - 1;
  if (!allTaken) checkForUnknownKeys();
  if (!missing_.empty()) failMissing(missing_);
}

void Fields::checkForUnknownKeys() const {
  const std::vector<std::string_view> known(known_.begin(), known_.begin() + knownCount_);
  const std::vector<const Json*> unknown = firstUnknown(object_, known);
  if (unknown.empty()) return;
  // A misspelling goes first, since it may be why the others are unknown: "typ" makes a group.
  const Json* culprit = unknown.front();
  std::string_view meant = missing_;
  for (const Json* member : unknown) {
    const std::string_view nearest = nearestName(member->key(), known);
    if (nearest.empty()) continue;
    culprit = member;
    meant = nearest;
    break;
  }
  failAt(
      *culprit, ErrorCode::UnknownKey,
      fmt::format("{}. Allowed: {}", unknownKeyMessage(*culprit, noun_, meant), listNames(known)));
}

void Fields::failMissing(std::string_view name) const {
  failAt(object_, ErrorCode::MissingKey,
         fmt::format(R"(Got {} without "{}", which it needs)", noun_, name));
}

}  // namespace offstage::protocol
