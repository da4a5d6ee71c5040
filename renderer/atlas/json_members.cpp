#include "renderer/atlas/json_members.hpp"

#include <fmt/core.h>

#include "renderer/atlas/atlas_values.hpp"

namespace offstage::renderer {
namespace {

const protocol::Json& ofKind(const protocol::Json& value, protocol::Json::Kind kind,
                             std::string_view name) {
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): every value lives in its document.
  if (value.kind() == kind) return value;
  refuseAtlas(fmt::format("{} must be {}", quote(value.pointer()), name));
}

}  // namespace

const protocol::Json& jsonMember(const protocol::Json& object, std::string_view key) {
  if (const protocol::Json* member = object.find(key)) return *member;
  std::string pointer = object.pointer();
  protocol::appendToPointer(pointer, key);
  refuseAtlas(quote(pointer) + " is missing");
}

std::string_view jsonText(const protocol::Json& value) {
  return ofKind(value, protocol::Json::Kind::String, "a string").string();
}

std::span<const protocol::Json> jsonList(const protocol::Json& value) {
  return ofKind(value, protocol::Json::Kind::Array, "an array").items();
}

// TexturePacker writes its scale as a string.
double jsonNumber(const protocol::Json& value) {
  if (value.kind() == protocol::Json::Kind::String)
    return numbersIn(value.string(), value.pointer(), 1)[0];
  return ofKind(value, protocol::Json::Kind::Number, "a number").number();
}

bool jsonFlag(const protocol::Json& object, std::string_view key, bool fallback) {
  const protocol::Json* flag = object.find(key);
  return flag != nullptr ? ofKind(*flag, protocol::Json::Kind::Boolean, "true or false").boolean()
                         : fallback;
}

int jsonPixels(const protocol::Json& object, std::string_view key) {
  return toPixels(jsonNumber(jsonMember(object, key)));
}

PixelSize jsonSize(const protocol::Json& box) {
  return toPixelSize(jsonPixels(box, "w"), jsonPixels(box, "h"));
}

}  // namespace offstage::renderer
