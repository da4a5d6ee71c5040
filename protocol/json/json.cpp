#include "protocol/json/json.hpp"

#include <ranges>
#include <vector>

#include "protocol/base/assert.hpp"
#include "protocol/json/same_name.hpp"

namespace offstage::protocol {

const Json* Json::find(std::string_view name) const {
  if (kind_ != Kind::Object) return nullptr;
  for (const Json& member : items()) {
    if (sameName(member.key(), name)) return member.kind_ == Kind::Null ? nullptr : &member;
  }
  return nullptr;
}

std::string Json::pointer() const {
  std::vector<const Json*> steps;
  for (const Json* step = this; step->parent_; step = step->parent_) {
    if (!step->standsIn_) steps.push_back(step);
  }
  std::string pointer;
  for (const Json* step : std::views::reverse(steps)) {
    if (step->parent_->kind_ == Kind::Array) {
      appendToPointer(pointer, std::to_string(step->index_));
    } else {
      appendToPointer(pointer, step->key());
    }
  }
  return pointer;
}

const Json& Json::at(Place place) {
  OFFSTAGE_ASSERT(place.value_ != nullptr);
  return *place.value_;
}

std::string pointerTo(const Json& value) { return value.pointer(); }

const Json* memberOf(const Json& object, std::string_view key) { return object.find(key); }

void appendToPointer(std::string& pointer, std::string_view step) {
  pointer += '/';
  for (const char c : step) {
    if (c == '~') {
      pointer += "~0";
    } else if (c == '/') {
      pointer += "~1";
    } else {
      pointer += c;
    }
  }
}

}  // namespace offstage::protocol
