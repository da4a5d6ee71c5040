#include "protocol/json/json.hpp"

#include <algorithm>
#include <memory>
#include <ranges>
#include <vector>

#include "protocol/base/assert.hpp"
#include "protocol/json/json_builder.hpp"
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

std::span<Json> JsonBuilder::allocate(size_t count) {
  Json* values = std::pmr::polymorphic_allocator<Json>(&arena_).allocate(count);
  std::uninitialized_value_construct_n(values, count);
  return {values, count};
}

void JsonBuilder::setMixedColor(Json& json, Color color) {
  json.value_.color = std::pmr::polymorphic_allocator<>(&arena_).new_object<Color>(color);
  shape(json, Json::Kind::String, 0);
  json.interpolated_ = true;
}

std::string_view JsonBuilder::keep(std::string_view text) {
  char* copy = std::pmr::polymorphic_allocator<char>(&arena_).allocate(text.size());
  std::copy(text.begin(), text.end(), copy);
  return {copy, text.size()};
}

}  // namespace offstage::protocol
