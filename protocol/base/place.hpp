#pragma once

#include <string>
#include <string_view>

namespace offstage {
namespace protocol {
class Json;
// Place sees JSON only through these, so that the model needs no JSON header.
std::string pointerTo(const Json& value);
const Json* memberOf(const Json& object, std::string_view key);
}  // namespace protocol

// Where something was written in a document's text. It is valid for as long as that document is.
class Place {
 public:
  Place() = default;  // Nowhere.
  explicit Place(const protocol::Json& value) : value_(&value) {}

  explicit operator bool() const { return value_ != nullptr; }
  bool operator==(const Place&) const = default;

  // The RFC 6901 pointer. It is empty for the root, and for nowhere.
  std::string pointer() const { return value_ ? protocol::pointerTo(*value_) : ""; }
  // Where the member `key` of this object was written, or this place if it was not.
  Place member(std::string_view key) const {
    const protocol::Json* found = value_ ? protocol::memberOf(*value_, key) : nullptr;
    return found ? Place(*found) : *this;
  }

 private:
  friend class protocol::Json;

  const protocol::Json* value_ = nullptr;
};

}  // namespace offstage
