#include "renderer/tilemap/file/tiled_json.hpp"

#include <fmt/core.h>

#include "protocol/base/scanner.hpp"
#include "renderer/atlas/asset_json.hpp"
#include "renderer/tilemap/file/attributes.hpp"

namespace offstage::renderer {
namespace {

using protocol::Json;

// Turns each array of cells into a string of CSV. As values of a tree, a large map's cells would
// take gigabytes.
std::string withCellsQuoted(std::string_view original) {
  constexpr std::string_view kKey = "\"data\"";
  const auto isSpace = [](char c) { return c == ' ' || c == '\n' || c == '\r' || c == '\t'; };
  const auto isOfCells = [&](char c) { return isDigit(c) || c == ',' || isSpace(c); };
  std::string text(original);
  for (size_t at = 0; (at = original.find(kKey, at)) != std::string_view::npos;) {
    Scanner scanner(original.substr(at + kKey.size()));
    const bool isArray = scanner.takeMark(":") && scanner.rest().starts_with('[');
    at = original.size() - scanner.rest().size();
    if (!isArray) continue;
    const auto open = text.begin() + static_cast<ptrdiff_t>(at);
    const auto close = std::find_if_not(open + 1, text.end(), isOfCells);
    if (close == text.end() || *close != ']') continue;
    std::replace_if(open, close, isSpace, ' ');
    *open = *close = '"';
    at = close - text.begin();
  }
  return text;
}

protocol::JsonTree parseTiledJson(std::string_view text, const Limits& limits) {
  try {
    return parseAssetJson(withCellsQuoted(text), limits);
  } catch (const Error&) {
    return parseAssetJson(text, limits);  // For an error with the file's own line numbers.
  }
}

bool hasItems(const Json& value) {
  return value.kind() == Json::Kind::Array || value.kind() == Json::Kind::Object;
}

std::string textOfJson(const Json& value) {
  if (value.kind() == Json::Kind::String) return std::string(value.string());
  if (value.kind() == Json::Kind::Number) return fmt::format("{}", value.number());
  if (value.kind() == Json::Kind::Boolean) return value.boolean() ? "1" : "0";
  if (value.kind() != Json::Kind::Array) return "null";
  std::string list;
  for (const Json& item : value.items()) list += textOfJson(item) + ",";
  return list;
}

std::string textAt(const Json& object, std::string_view key) {
  const Json* value = object.find(key);
  return value != nullptr ? textOfJson(*value) : "";
}

const char* elementOfLayer(const Json& layer) {
  const std::string type = textAt(layer, "type");
  if (type == "tilelayer") return "layer";
  for (const char* same : {"objectgroup", "imagelayer", "group"}) {
    if (type == same) return same;
  }
  refuseMap(fmt::format("the layer {} has the type {}, which is none of Tiled's",
                        quote(textAt(layer, "name")), quote(type)));
}

pugi::xml_node addElement(const Json& object, const char* name, pugi::xml_node parent);

// One for each item of the list at `key`. Without a `name`, they are layers, named by their types.
// Before Tiled 1.2, "tiles" was an object with each tile's id as its key.
void addElements(const Json& object, std::string_view key, const char* name,
                 pugi::xml_node parent) {
  const Json* list = object.find(key);
  if (list == nullptr || !hasItems(*list)) return;
  for (const Json& item : list->items()) {
    pugi::xml_node child = addElement(item, name != nullptr ? name : elementOfLayer(item), parent);
    if (list->kind() == Json::Kind::Object) {
      child.append_attribute("id") = std::string(item.key()).c_str();
    }
  }
}

void addCells(const Json& layer, pugi::xml_node node) {
  pugi::xml_node data = node.append_child("data");
  data.append_attribute("encoding") = textAt(layer, "encoding") == "base64" ? "base64" : "csv";
  data.append_attribute("compression") = textAt(layer, "compression").c_str();
  if (layer.find("data") != nullptr) data.text() = textAt(layer, "data").c_str();
  addElements(layer, "chunks", "chunk", data);
}

void addChildren(const Json& object, pugi::xml_node node) {
  addElements(object, "tilesets", "tileset", node);
  addElements(object, "layers", nullptr, node);
  addElements(object, "objects", "object", node);
  addElements(object, "tiles", "tile", node);
  if (object.find("animation") != nullptr) {
    addElements(object, "animation", "frame", node.append_child("animation"));
  }
  for (const char* name : {"tileoffset", "text", "object", "tileset"}) {
    if (const Json* part = object.find(name)) addElement(*part, name, node);
  }
  if (object.find("image") != nullptr) {
    pugi::xml_node image = node.append_child("image");
    image.append_attribute("source") = textAt(object, "image").c_str();
    image.append_attribute("trans") = textAt(object, "transparentcolor").c_str();
  }
}

pugi::xml_node addElement(const Json& object, const char* name, pugi::xml_node parent) {
  pugi::xml_node node = parent.append_child(name);
  if (object.kind() != Json::Kind::Object) return node;
  for (const Json& member : object.items()) {
    if (hasItems(member) || member.kind() == Json::Kind::Null || member.key() == "data") continue;
    node.append_attribute(std::string(member.key()).c_str()) = textOfJson(member).c_str();
  }
  if (name == std::string_view("layer")) addCells(object, node);
  if (name == std::string_view("chunk")) node.text() = textAt(object, "data").c_str();
  addChildren(object, node);
  return node;
}

// Old files have no "type".
const char* elementOfRoot(const Json& root) {
  const auto has = [&](std::string_view key) { return root.find(key) != nullptr; };
  if (has("tilewidth")) return has("layers") ? "map" : "tileset";
  if (has("object")) return "template";
  return textAt(root, "type") == "world" ? "world" : nullptr;
}

}  // namespace

pugi::xml_document xmlOfTiledJson(std::string_view text, const Limits& limits) {
  const protocol::JsonTree tree = parseTiledJson(text, limits);
  pugi::xml_document xml;
  if (const char* name = elementOfRoot(tree.root())) addElement(tree.root(), name, xml.root());
  return xml;
}

}  // namespace offstage::renderer
