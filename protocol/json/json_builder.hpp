#pragma once

#include <memory_resource>
#include <span>
#include <string_view>

#include "protocol/json/json.hpp"

namespace offstage::protocol {

// Makes Json values, and owns the memory of those it allocates. A setter changes what a value
// holds and never its place, so a changed copy still has the pointer of its original.
class JsonBuilder {
 public:
  // Nulls, to be overwritten and then given to setArray or setObject.
  std::span<Json> allocate(size_t count);
  // A copy that lives as long as this builder.
  std::string_view keep(std::string_view text);
  void setMixedColor(Json& json, Color color);

  static void setNull(Json& json) { shape(json, Json::Kind::Null, 0); }
  static void setBoolean(Json& json, bool value) {
    json.value_.number = value ? 1 : 0;
    shape(json, Json::Kind::Boolean, 0);
  }
  static void setNumber(Json& json, double value) {
    json.value_.number = value;
    shape(json, Json::Kind::Number, 0);
  }
  static void setInterpolated(Json& json, double value) {
    setNumber(json, value);
    json.interpolated_ = true;
  }
  static void setString(Json& json, std::string_view text) {
    json.value_.text = text.data();
    shape(json, Json::Kind::String, text.size());
  }
  static void setArray(Json& json, std::span<const Json> elements) {
    json.value_.items = elements.data();
    shape(json, Json::Kind::Array, elements.size());
  }
  static void setObject(Json& json, std::span<const Json> members) {
    json.value_.items = members.data();
    shape(json, Json::Kind::Object, members.size());
  }

  static void placeInArray(Json& element, const Json& array, size_t index) {
    element.parent_ = &array;
    element.index_ = static_cast<uint32_t>(index);
  }
  static void placeInObject(Json& member, const Json& object, std::string_view key) {
    member.parent_ = &object;
    rename(member, key);
  }
  // Places a member that nobody wrote, so that its mistakes are reported at `cause`.
  static void standIn(Json& member, const Json& cause, std::string_view key) {
    placeInObject(member, cause, key);
    member.standsIn_ = true;
  }
  static void rename(Json& member, std::string_view key) {
    member.key_ = key.data();
    member.keySize_ = static_cast<uint32_t>(key.size());
  }

 private:
  static void shape(Json& json, Json::Kind kind, size_t size) {
    json.kind_ = kind;
    json.interpolated_ = false;
    json.size_ = static_cast<uint32_t>(size);
  }

  std::pmr::monotonic_buffer_resource arena_;
};

}  // namespace offstage::protocol
