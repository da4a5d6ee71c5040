#include "protocol/json/json_builder.hpp"

#include <algorithm>
#include <memory>

namespace offstage::protocol {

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
