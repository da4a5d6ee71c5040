#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "protocol/base/color.hpp"
#include "protocol/base/limits.hpp"
#include "protocol/base/place.hpp"

namespace offstage::protocol {

// A read-only JSON value that knows where it was written. Copies are shallow and keep that place,
// so a tree rebuilt from copies still reports mistakes at the user's own pointers.
class Json {
 public:
  enum class Kind : uint8_t { Null, Boolean, Number, String, Array, Object };

  // The value that is written at `place`.
  static const Json& at(Place place);

  Kind kind() const { return kind_; }
  bool boolean() const { return value_.number != 0; }
  double number() const { return value_.number; }
  // A number that animation worked out. Readers bring it into range instead of refusing it.
  bool interpolated() const { return interpolated_ && kind_ == Kind::Number; }
  // A colour that animation worked out, or null. It stands in for a string, and has no text.
  const Color* mixedColor() const {
    return interpolated_ && kind_ == Kind::String ? value_.color : nullptr;
  }
  std::string_view string() const { return {value_.text, size_}; }
  // An array's elements or an object's members, in written order.
  std::span<const Json> items() const { return {value_.items, size_}; }
  // This member's name in its object.
  std::string_view key() const { return {key_, keySize_}; }
  // Null if this is no object, or the member is absent or null.
  const Json* find(std::string_view name) const;
  // The RFC 6901 pointer, worked out on demand.
  std::string pointer() const;

 private:
  friend class JsonBuilder;

  union {
    double number;
    const char* text;
    const Json* items;
    const Color* color;
  } value_{};
  const Json* parent_ = nullptr;
  const char* key_ = nullptr;
  uint32_t keySize_ = 0;  // For an element of an array, unused.
  uint32_t index_ = 0;
  uint32_t size_ = 0;
  Kind kind_ = Kind::Null;
  bool interpolated_ = false;
  bool standsIn_ = false;  // It was never written, and has its parent's pointer.
};

// Adds one step to an RFC 6901 pointer.
void appendToPointer(std::string& pointer, std::string_view step);

// Owns a parsed text's values and strings.
class JsonTree {
 public:
  // Throws InvalidJson with a line and column, DuplicateKey or LimitExceeded.
  JsonTree(std::string_view text, const Limits& limits);
  JsonTree(JsonTree&&) noexcept;
  ~JsonTree();

  const Json& root() const;

 private:
  struct Storage;
  std::unique_ptr<Storage> storage_;
};

}  // namespace offstage::protocol
