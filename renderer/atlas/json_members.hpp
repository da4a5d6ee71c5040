#pragma once

#include "protocol/base/geometry.hpp"
#include "protocol/json/json.hpp"

// The values of a JSON atlas. Each throws InvalidAsset, with the value's pointer in its message.
namespace offstage::renderer {

const protocol::Json& jsonMember(const protocol::Json& object, std::string_view key);
std::string_view jsonText(const protocol::Json& value);
std::span<const protocol::Json> jsonList(const protocol::Json& value);
double jsonNumber(const protocol::Json& value);
bool jsonFlag(const protocol::Json& object, std::string_view key, bool fallback);
int jsonPixels(const protocol::Json& object, std::string_view key);
PixelSize jsonSize(const protocol::Json& box);

}  // namespace offstage::renderer
