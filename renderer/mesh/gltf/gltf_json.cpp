#include "renderer/mesh/gltf/gltf_json.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "renderer/mesh/gltf/gltf_checks.hpp"

namespace offstage::renderer {
namespace {

using protocol::Json;

constexpr Json kAbsentMember;

}  // namespace

int gltfInteger(const Json& value) {
  const double number = value.kind() == Json::Kind::Number ? value.number() : -1;
  if (number >= 0 && number <= INT32_MAX && number == std::floor(number)) {
    return static_cast<int>(number);
  }
  throw wrongGltfValue(value, fmt::format("a whole number from 0 to {}", INT32_MAX));
}

int gltfIndex(const Json& object, std::string_view key) {
  return gltfInteger(requiredMember(object, key));
}

const Json& requiredMember(const Json& object, std::string_view key) {
  if (const Json* member = object.find(key)) return *member;
  throw damagedModel(fmt::format("{} has no {}", quote(object.pointer()), key));
}

Error wrongGltfValue(const Json& value, std::string_view expected) {
  return damagedModel(fmt::format("{} is not {}", quote(value.pointer()), expected));
}

const Json& gltfMember(const Json& object, std::string_view key) {
  const Json* member = object.find(key);
  return member != nullptr ? *member : kAbsentMember;
}

const Json& gltfExtension(const Json& object, std::string_view name) {
  const Json& extension = gltfMember(gltfMember(object, "extensions"), name);
  return extension.kind() == Json::Kind::Object ? extension : kAbsentMember;
}

std::span<const Json> gltfList(const Json& object, std::string_view key) {
  const Json& list = gltfMember(object, key);
  return list.kind() == Json::Kind::Array ? list.items() : std::span<const Json>();
}

std::span<const Json> gltfMembers(const Json& object, std::string_view key) {
  const Json& members = gltfMember(object, key);
  return members.kind() == Json::Kind::Object ? members.items() : std::span<const Json>();
}

std::string_view gltfText(const Json& value) {
  return value.kind() == Json::Kind::String ? value.string() : std::string_view();
}

bool gltfFlag(const Json& object, std::string_view key) {
  const Json& flag = gltfMember(object, key);
  return flag.kind() == Json::Kind::Boolean && flag.boolean();
}

double gltfNumber(const Json& object, std::string_view key, double absent) {
  const Json& number = gltfMember(object, key);
  return number.kind() == Json::Kind::Number ? number.number() : absent;
}

int gltfInteger(const Json& object, std::string_view key, int absent) {
  const double number = gltfNumber(object, key, absent);
  const bool fits = std::abs(number) <= INT32_MAX && number == std::floor(number);
  return fits ? static_cast<int>(number) : absent;
}

std::optional<std::vector<double>> numberList(const Json& object, std::string_view key) {
  const Json& list = gltfMember(object, key);
  std::vector<double> numbers = gltfNumbers<double>(object, key);
  if (list.kind() != Json::Kind::Array || numbers.size() < list.items().size()) return std::nullopt;
  return numbers;
}

std::string gltfKeyword(const Json& value) {
  constexpr size_t kLongestKeyword = 40;
  std::string word(gltfText(value).substr(0, kLongestKeyword));
  std::ranges::replace_if(
      word, [](unsigned char letter) { return !std::isalnum(letter) && letter != '_'; }, '?');
  return word;
}

}  // namespace offstage::renderer
