#include "renderer/mesh/gltf/gltf_number_check.hpp"

#include <algorithm>

#include "renderer/mesh/gltf/gltf_features.hpp"
#include "renderer/mesh/gltf/gltf_json.hpp"

namespace offstage::renderer {
namespace {

using protocol::Json;

constexpr std::string_view kUnreadKeys[] = {"extras", "name", "min", "max", "weights"};
constexpr std::string_view kIntegerKeys[] = {
    "attributes",    "buffer",  "bufferView", "byteLength", "byteOffset", "byteStride", "children",
    "componentType", "count",   "index",      "indices",    "material",   "mesh",       "mode",
    "nodes",         "sampler", "scene",      "source",     "texCoord"};
constexpr std::string_view kNumberKeys[] = {
    "alphaCutoff", "baseColorFactor", "diffuseFactor", "emissiveFactor", "emissiveStrength",
    "matrix",      "offset",          "rotation",      "scale",          "translation"};

// The charges are generous, and are fixed so that a limit admits the same models in each release.
constexpr size_t kBytesPerValue = 152;

struct GltfSection {
  std::string_view key;
  size_t bytesPerEntry;
};

constexpr GltfSection kGltfSections[] = {
    {"accessors", 416}, {"bufferViews", 344}, {"materials", 2144}, {"meshes", 344},  {"nodes", 456},
    {"samplers", 312},  {"scene", 0},         {"scenes", 320},     {"textures", 304}};

bool isListed(std::span<const std::string_view> names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

void checkScalar(const Json& value, std::string_view role) {
  if (isListed(kIntegerKeys, role)) {
    gltfInteger(value);
  } else if (value.kind() != Json::Kind::Number && isListed(kNumberKeys, role)) {
    throw wrongGltfValue(value, "a number");
  }
}

// `role` is the key that says what type the value has. Returns how many values were checked.
size_t checkValue(const Json& value, std::string_view role, int depth) {
  constexpr int kDeepestRead = 10;
  const bool isObject = value.kind() == Json::Kind::Object;
  if (!isObject && value.kind() != Json::Kind::Array) {
    checkScalar(value, role);
    return 1;
  }
  size_t count = 1;
  if (depth >= kDeepestRead) return count;
  for (const Json& item : value.items()) {
    if (isObject) {
      const bool unread = value.key() == "extensions" ? !isReadGltfExtension(item.key())
                                                      : isUnreadGltfKey(item.key());
      if (unread || item.kind() == Json::Kind::Null) continue;
      role = value.key() == "attributes" ? value.key() : item.key();
    }
    count += checkValue(item, role, depth + 1);
  }
  return count;
}

}  // namespace

size_t checkGltfNumbers(const Json& root) {
  size_t bytes = 0;
  for (const GltfSection& section : kGltfSections) {
    const Json* value = root.find(section.key);
    if (value == nullptr) continue;
    bytes += checkValue(*value, section.key, 0) * kBytesPerValue +
             gltfList(root, section.key).size() * section.bytesPerEntry;
  }
  return bytes;
}

bool isUnreadGltfKey(std::string_view key) { return isListed(kUnreadKeys, key); }

}  // namespace offstage::renderer
