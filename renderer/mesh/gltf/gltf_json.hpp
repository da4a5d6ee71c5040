#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "protocol/base/error.hpp"
#include "protocol/json/json.hpp"

// Reads single values of a glTF file. A member of the wrong type counts as absent, unless
// checkGltfNumbers() refuses it. Errors are InvalidAsset.
namespace offstage::renderer {

// An index or a size.
int gltfInteger(const protocol::Json& value);
// The same, for a member that must be there.
int gltfIndex(const protocol::Json& object, std::string_view key);
const protocol::Json& requiredMember(const protocol::Json& object, std::string_view key);

// For `value`, which is not what it must be. `expected` is such as "an object".
Error wrongGltfValue(const protocol::Json& value, std::string_view expected);

// Each gives an empty or null value for what is absent.
const protocol::Json& gltfMember(const protocol::Json& object, std::string_view key);
const protocol::Json& gltfExtension(const protocol::Json& object, std::string_view name);
std::span<const protocol::Json> gltfList(const protocol::Json& object, std::string_view key);
std::span<const protocol::Json> gltfMembers(const protocol::Json& object, std::string_view key);
std::string_view gltfText(const protocol::Json& value);

bool gltfFlag(const protocol::Json& object, std::string_view key);
double gltfNumber(const protocol::Json& object, std::string_view key, double absent);
int gltfInteger(const protocol::Json& object, std::string_view key, int absent);

// The elements of a list, up to the first that is no number.
template <typename Number>
std::vector<Number> gltfNumbers(const protocol::Json& object, std::string_view key) {
  std::vector<Number> numbers;
  for (const protocol::Json& element : gltfList(object, key)) {
    if (element.kind() != protocol::Json::Kind::Number) break;
    numbers.push_back(static_cast<Number>(element.number()));
  }
  return numbers;
}

// Absent unless the member is a list of nothing but numbers.
std::optional<std::vector<double>> numberList(const protocol::Json& object, std::string_view key);

// One of glTF's own words, such as VEC3. Anything else is shortened and made safe to print.
std::string gltfKeyword(const protocol::Json& value);

}  // namespace offstage::renderer
