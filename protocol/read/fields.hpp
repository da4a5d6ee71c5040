#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <string_view>

#include "protocol/json/json.hpp"
#include "protocol/json/values.hpp"

namespace offstage::protocol {

// One of 64 bits, the same for equal keys.
constexpr uint64_t keyBit(std::string_view key) {
  if (key.empty()) return 1;
  return uint64_t{1} << ((key.size() * 11 + key.front() * 5 + key.back() * 2) % 64);
}

// A key as our code spells it. Most keys asked for are absent, and its bit says so at once.
struct Key {
  consteval Key(const char* literal) : name(literal), bit(keyBit(literal)) {}

  std::string_view name;
  uint64_t bit;
};

// Reads one JSON object. The keys asked for are the keys allowed, so ask for each one whatever
// else the object holds, then call finish().
class Fields {
 public:
  // `noun` names the object in messages: "a shadow".
  Fields(const Json& object, std::string_view noun);

  const Json& json() const { return object_; }

  // Null if the member is absent or null.
  const Json* find(Key key) {
    known_.at(knownCount_++) = key.name.data();
    return (presentBits_ & key.bit) ? take(key.name) : nullptr;
  }

  // Sets `target` to `reader(member, arguments...)`, or leaves it at its default.
  template <typename T, typename Reader, typename... Arguments>
  void read(Key key, T& target, Reader reader, const Arguments&... arguments) {
    if (const Json* member = find(key)) target = reader(*member, arguments...);
  }

  template <typename T, typename Value, size_t kCount>
  void choose(Key key, T& target, const Choice<Value> (&choices)[kCount]) {
    if (const Json* member = find(key)) target = readChoice(*member, choices);
  }

  // Makes finish() fail without this key. Only then is it known whether the key was misspelt.
  void expect(Key key) {
    if (missing_.empty() && !object_.find(key.name)) missing_ = key.name;
  }

  template <typename T, typename Reader, typename... Arguments>
  void require(Key key, T& target, Reader reader, const Arguments&... arguments) {
    expect(key);
    read(key, target, reader, arguments...);
  }

  // The required `type`, which decides what the other keys are.
  const Json& type();

  // Fails if `key` is given together with one of `others`.
  void exclude(Key key, std::initializer_list<std::string_view> others) const;

  // Fails on a key that nobody asked for, or else on a missing one.
  void finish() const;

 private:
  static constexpr size_t kMostKeys = 96;

  const Json* take(std::string_view name);
  void checkForUnknownKeys() const;
  [[noreturn]] void failMissing(std::string_view name) const;

  const Json& object_;
  std::string_view noun_;
  uint64_t presentBits_ = 0;
  uint64_t takenMembers_ = 0;  // A bit for each of the first 64.
  std::string_view missing_;
  size_t knownCount_ = 0;
  std::array<const char*, kMostKeys> known_;
};

}  // namespace offstage::protocol
