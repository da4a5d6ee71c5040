#include "renderer/atlas/other_kinds.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <nlohmann/json.hpp>
#include <pugixml.hpp>
#include <set>
#include <tuple>

#include "protocol/base/error.hpp"
#include "protocol/base/scanner.hpp"

namespace offstage::renderer {
namespace {

using TopKeys = std::set<std::string, std::less<>>;

// A kind of file that has all these keys at its top level. The first that fits counts.
struct KeyedKind {
  std::string_view title;
  std::array<std::string_view, 2> keys;  // The second may be empty.
};

constexpr auto kKeyedKinds = std::to_array<KeyedKind>({
    {"a Lottie animation", {"layers", "fr"}},
    {"a Spine skeleton, whose atlas is the .atlas file beside it", {"bones"}},
    {"a DragonBones skeleton", {"armature"}},
    {"a DragonBones atlas", {"SubTexture"}},
    {"a Cocos Studio armature", {"armature_data"}},
    {"a Cocos Studio layout", {"widgetTree"}},
    {"a Spriter animation", {"scon_version"}},
    {"a Live2D model", {"FileReferences"}},
    {"a glTF model, which a \"mesh\" draws", {"asset", "meshes"}},
    {"a Tiled map", {"tilesets", "layers"}},
    {"a Tiled tileset", {"tilewidth", "tilecount"}},
    {"an LDtk project", {"defs", "levels"}},
    {"a bitmap font", {"chars", "common"}},
    {"a cocos particle system", {"maxParticles"}},
    {"a PixiJS particle emitter", {"lifetime", "frequency"}},
    {"a CreateJS sprite sheet", {"images", "frames"}},
    {"an Egret sprite sheet", {"file", "frames"}},
    {"an Egret movie clip", {"mc", "res"}},
    {"an Adobe Animate texture atlas", {"ATLAS"}},
    {"an offstage sheet job, which `offstage sheet` makes an atlas from", {"sprites"}},
    {"an offstage document", {"width", "scene"}},
    {"an offstage document", {"width", "draw"}},
    {"an application's Info.plist", {"CFBundleIdentifier"}},
    {"a SpriteKit atlas", {"format", "images"}},
});

// A kind of file by its first bytes or, for XML, by its root element.
struct MarkedKind {
  std::string_view title;
  std::string_view mark;
};

constexpr auto kKindsByStart = std::to_array<MarkedKind>({
    {"a Rive animation", "RIVE"},
    {"a glTF model, which a \"mesh\" draws", "glTF"},
    {"a zip archive", "PK\3\4"},
    {"compressed with gzip", "\x1f\x8b"},
    {"a bitmap font", "info face="},
    {"a bitmap font", "BMF\3"},
    {"a Godot resource", "[gd_"},
    {"a Unity sprite sheet", "#\n# Sprite sheet data for Unity"},
    {"a Unity .meta file", "fileFormatVersion:"},
    {"a Git LFS pointer", "version https://git-lfs"},
    {"an HTML page", "<!DOCTYPE html"},
    {"an HTML page", "<!doctype html"},
    {"UTF-16 text", "\xff\xfe"},
    {"UTF-16 text", "\xfe\xff"},
});

constexpr auto kKindsByRoot = std::to_array<MarkedKind>({
    {"an XML atlas with no <SubTexture>", "TextureAtlas"},
    {"a Starling particle system", "particleEmitterConfig"},
    {"a Tiled map", "map"},
    {"a Tiled tileset", "tileset"},
    {"a bitmap font", "font"},
    {"a Spriter animation", "spriter_data"},
    {"an SVG image, which has no frames", "svg"},
});

std::optional<std::string> kindWithKeys(const TopKeys& keys, std::string_view syntax) {
  const auto has = [&](std::string_view key) { return key.empty() || keys.contains(key); };
  const bool hasAtlasParts = has("frames") && (has("meta") || has("metadata"));
  for (const KeyedKind& kind : kKeyedKinds) {
    if (!hasAtlasParts && std::ranges::all_of(kind.keys, has)) return std::string(kind.title);
  }
  // Other formats have "textures" and "meta" too, but among keys that no atlas has.
  const size_t ofAtlas = keys.count("textures") + keys.count("meta") + keys.count("metadata");
  const size_t ofAnimations = keys.count("anims") + keys.count("animations");
  if (has("frames") || (ofAtlas > 0 && ofAtlas + ofAnimations == keys.size())) return std::nullopt;
  if (ofAnimations > 0) return "a list of animations, whose frames are elsewhere";
  return std::string(syntax) + " with no \"frames\"";
}

// Uses a more lenient parser than the atlas reader, which refuses a repeated key or a huge number.
std::optional<std::string> kindOfJson(std::string_view text) {
  using Event = nlohmann::json::parse_event_t;
  if (!nlohmann::json::accept(text)) return std::nullopt;
  if (text.starts_with('[')) return "a JSON array";
  TopKeys keys;
  const auto keepOnlyKeys = [&](int depth, Event event, const nlohmann::json& parsed) {
    if (depth == 1 && event == Event::key) keys.insert(parsed.get<std::string>());
    return depth == 0;
  };
  std::ignore = nlohmann::json::parse(text, keepOnlyKeys, false);
  return kindWithKeys(keys, "JSON");
}

std::optional<std::string> kindOfXml(std::string_view text) {
  pugi::xml_document xml;
  if (!xml.load_buffer(text.data(), text.size())) return std::nullopt;
  const std::string_view root = xml.document_element().name();
  if (xml.child("TextureAtlas").child("SubTexture")) return std::nullopt;
  if (root != "plist") {
    const auto* kind = std::ranges::find(kKindsByRoot, root, &MarkedKind::mark);
    return kind != kKindsByRoot.end() ? std::string(kind->title)
                                      : "XML with the root " + quote(root);
  }
  TopKeys keys;
  for (const pugi::xml_node key : xml.document_element().child("dict").children("key")) {
    keys.insert(key.child_value());
  }
  return kindWithKeys(keys, "a plist");
}

}  // namespace

std::optional<std::string> otherKindOf(std::string_view file) {
  const std::string_view text = withoutOuterSpaces(withoutByteOrderMark(file));
  if (text.empty()) return "empty";
  if (file.substr(std::min<size_t>(4, file.size())).starts_with("\xe0\xa5")) {
    return "an Aseprite file, which `offstage pack` makes an atlas from";
  }
  for (const MarkedKind& kind : kKindsByStart) {
    if (text.starts_with(kind.mark)) return std::string(kind.title);
  }
  if (text.starts_with('{') || text.starts_with('[')) return kindOfJson(text);
  return text.starts_with('<') ? kindOfXml(text) : std::nullopt;
}

}  // namespace offstage::renderer
