#include "renderer/mesh/gltf_description.hpp"

#include <algorithm>
#include <cctype>

#include "renderer/mesh/gltf_checks.hpp"

namespace offstage::renderer {
namespace {

constexpr std::string_view kReadExtensions[] = {"KHR_materials_emissive_strength",
                                                "KHR_materials_pbrSpecularGlossiness",
                                                "KHR_materials_unlit",
                                                "KHR_mesh_quantization",
                                                "KHR_texture_transform",
                                                "EXT_texture_webp"};
constexpr std::string_view kUnreadKeys[] = {"extras", "name", "min", "max", "weights"};
constexpr std::string_view kIntegerKeys[] = {
    "attributes",    "buffer",  "bufferView", "byteLength", "byteOffset", "byteStride", "children",
    "componentType", "count",   "index",      "indices",    "material",   "mesh",       "mode",
    "nodes",         "sampler", "scene",      "source",     "texCoord"};
constexpr std::string_view kNumberKeys[] = {
    "alphaCutoff", "baseColorFactor", "diffuseFactor", "emissiveFactor", "emissiveStrength",
    "matrix",      "offset",          "rotation",      "scale",          "translation"};

struct GltfSection {
  std::string_view key;
  size_t entryBytes;
};

constexpr GltfSection kGltfSections[] = {{"accessors", sizeof(tinygltf::Accessor)},
                                         {"bufferViews", sizeof(tinygltf::BufferView)},
                                         {"materials", sizeof(tinygltf::Material)},
                                         {"meshes", sizeof(tinygltf::Mesh)},
                                         {"nodes", sizeof(tinygltf::Node)},
                                         {"samplers", sizeof(tinygltf::Sampler)},
                                         {"scene", 0},
                                         {"scenes", sizeof(tinygltf::Scene)},
                                         {"textures", sizeof(tinygltf::Texture)}};

bool isListed(std::span<const std::string_view> names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

std::string_view textOrNothing(const protocol::Json* value) {
  return value && value->kind() == protocol::Json::Kind::String ? value->string()
                                                                : std::string_view();
}

// Writes the JSON that tinygltf reads. It would take a value of the wrong type, or an index written
// as 1.0, for an absent one, and recurse into `extras` however deep they go.
class GltfRewriter {
 public:
  void writeSections(const protocol::Json& root) {
    text = R"({"asset":{"version":"2.0"},)";
    for (const GltfSection& section : kGltfSections) {
      if (const protocol::Json* value = root.find(section.key)) writeMember(*value, section.key, 0);
      parsedBytes += gltfList(root, section.key).size() * section.entryBytes;
    }
    close('}');
  }

  std::string text;
  size_t parsedBytes = 0;  // An estimate of what tinygltf will allocate.

 private:
  static constexpr int kDeepestRead = 10;

  // `role` is the key that says what type the value has.
  void write(const protocol::Json& value, std::string_view role, int depth) {
    parsedBytes += sizeof(tinygltf::Value);
    if (value.kind() == protocol::Json::Kind::Object) {
      writeObject(value, depth);
    } else if (value.kind() == protocol::Json::Kind::Array) {
      text += '[';
      if (depth < kDeepestRead) {
        for (const protocol::Json& element : value.items()) write(element, role, depth + 1);
      }
      close(']');
    } else {
      writeScalar(value, role);
    }
    text += ',';
  }

  void writeObject(const protocol::Json& object, int depth) {
    text += '{';
    for (const protocol::Json& member : object.items()) {
      const std::string_view key = member.key();
      const bool unread = object.key() == "extensions" ? !isListed(kReadExtensions, key)
                                                       : isListed(kUnreadKeys, key);
      if (unread || member.kind() == protocol::Json::Kind::Null || depth >= kDeepestRead) continue;
      writeMember(member, object.key() == "attributes" ? object.key() : key, depth + 1);
    }
    close('}');
  }

  void writeMember(const protocol::Json& member, std::string_view role, int depth) {
    writeWord(member.key());
    text += ':';
    write(member, role, depth);
  }

  void writeScalar(const protocol::Json& value, std::string_view role) {
    if (isListed(kIntegerKeys, role)) {
      text += std::to_string(gltfInteger(value));
    } else if (value.kind() == protocol::Json::Kind::Number) {
      text += fmt::format("{}", value.number());
    } else if (isListed(kNumberKeys, role)) {
      throw damagedModel(fmt::format("{} is not a number", quote(value.pointer())));
    } else if (value.kind() == protocol::Json::Kind::Boolean) {
      text += value.boolean() ? "true" : "false";
    } else {
      writeWord(textOrNothing(&value));
    }
  }

  // Every string that matters is a short identifier, so none needs escapes.
  void writeWord(std::string_view word) {
    constexpr size_t kLongestWord = 40;
    text += '"';
    for (const unsigned char letter : word.substr(0, kLongestWord)) {
      text += std::isalnum(letter) || letter == '_' ? static_cast<char>(letter) : '?';
    }
    text += '"';
  }

  void close(char bracket) {
    if (text.back() == ',') text.pop_back();
    text += bracket;
  }
};

void checkGltfVersion(const protocol::Json& root) {
  const protocol::Json* asset = root.find("asset");
  const protocol::Json* version = asset ? asset->find("version") : nullptr;
  if (!version) throw damagedModel("it is JSON, but has no asset.version, so it is not glTF");
  const std::string name = version->kind() == protocol::Json::Kind::Number
                               ? fmt::format("{:.1f}", version->number())
                               : std::string(textOrNothing(version));
  if (name == "2" || name.starts_with("2.")) return;
  throw Error(ErrorCode::UnsupportedFormat,
              fmt::format("its glTF version is {}; only glTF 2.0 is read", quote(name)));
}

std::string extensionTitle(std::string_view name) {
  if (name == "KHR_draco_mesh_compression") return quote(name) + " (Draco compression)";
  if (name == "KHR_texture_basisu") return quote(name) + " (KTX2 textures)";
  return quote(name);
}

}  // namespace

std::set<std::string> checkGltfFeatures(const protocol::Json& root) {
  constexpr size_t kMostExtensionsNamed = 32;
  checkGltfVersion(root);
  for (const protocol::Json& extension : gltfList(root, "extensionsRequired")) {
    const std::string_view name = textOrNothing(&extension);
    if (isListed(kReadExtensions, name)) continue;
    throw Error(ErrorCode::UnsupportedFormat,
                fmt::format("it requires the extension {}, which is not supported; export the "
                            "model without it",
                            extensionTitle(name)));
  }
  std::set<std::string> ignored;
  for (const protocol::Json& extension : gltfList(root, "extensionsUsed")) {
    const std::string_view name = textOrNothing(&extension);
    if (isListed(kReadExtensions, name) || ignored.size() == kMostExtensionsNamed) continue;
    ignored.insert(fmt::format("The extension {} is ignored", extensionTitle(name)));
  }
  if (!gltfList(root, "animations").empty()) ignored.insert("Animations are not played");
  return ignored;
}

tinygltf::Model describeGltf(const protocol::Json& root, ModelBudget& budget) {
  GltfRewriter rewriter;
  rewriter.writeSections(root);
  budget.borrow(static_cast<double>(rewriter.parsedBytes));

  tinygltf::TinyGLTF reader;
  reader.SetFsCallbacks({});
  tinygltf::Model description;
  std::string mistakes;
  std::string remarks;
  // It reports some mistakes and still succeeds, without the part that held them.
  if (!reader.LoadASCIIFromString(&description, &mistakes, &remarks, rewriter.text.data(),
                                  rewriter.text.size(), "") ||
      !mistakes.empty()) {
    throw damagedModel(mistakes.substr(0, mistakes.find('\n')));
  }
  return description;
}

int gltfInteger(const protocol::Json& value) {
  const double number = value.kind() == protocol::Json::Kind::Number ? value.number() : -1;
  if (number >= 0 && number <= INT32_MAX && number == std::floor(number)) {
    return static_cast<int>(number);
  }
  throw damagedModel(
      fmt::format("{} is not a whole number from 0 to {}", quote(value.pointer()), INT32_MAX));
}

std::span<const protocol::Json> gltfList(const protocol::Json& object, std::string_view key) {
  const protocol::Json* list = object.find(key);
  return list && list->kind() == protocol::Json::Kind::Array ? list->items()
                                                             : std::span<const protocol::Json>();
}

}  // namespace offstage::renderer
