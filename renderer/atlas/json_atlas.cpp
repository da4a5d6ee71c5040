#include <fmt/core.h>

#include "protocol/base/blame.hpp"
#include "protocol/json/json.hpp"
#include "renderer/atlas/asset_json.hpp"
#include "renderer/atlas/formats.hpp"

namespace offstage::renderer {
namespace {

const protocol::Json& jsonMember(const protocol::Json& object, std::string_view key) {
  if (const protocol::Json* member = object.find(key)) return *member;
  std::string pointer = object.pointer();
  protocol::appendToPointer(pointer, key);
  refuseAtlas(quote(pointer) + " is missing");
}

const protocol::Json& ofKind(const protocol::Json& value, protocol::Json::Kind kind,
                             std::string_view name) {
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): every value lives in its document.
  if (value.kind() == kind) return value;
  refuseAtlas(fmt::format("{} must be {}", quote(value.pointer()), name));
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

std::vector<double> flattenedNumbers(const protocol::Json& rows) {
  std::vector<double> numbers;
  for (const protocol::Json& row : jsonList(rows)) {
    for (const protocol::Json& number : jsonList(row)) numbers.push_back(jsonNumber(number));
  }
  return numbers;
}

AtlasFrame readJsonFrame(const protocol::Json& entry, size_t page) {
  const protocol::Json& box = jsonMember(entry, "frame");
  AtlasFrame frame{page, jsonPixels(box, "x"), jsonPixels(box, "y")};
  if (jsonFlag(entry, "rotated", false)) frame.turn = Turn::Clockwise;
  PixelSize size = jsonSize(box);
  const protocol::Json* trim = entry.find("spriteSourceSize");
  if (trim != nullptr && trim->find("w") != nullptr) {
    // Aseprite counts its inner padding as part of the frame.
    const PixelSize inner = jsonSize(*trim);
    const int padding = (size.width - inner.width) / 2;
    if (padding > 0 && size == PixelSize{inner.width + 2 * padding, inner.height + 2 * padding}) {
      frame.x += padding;
      frame.y += padding;
      size = inner;
    }
  }
  frame.kept = {0, 0, size.width, size.height};
  if (trim != nullptr && jsonFlag(entry, "trimmed", true)) {
    frame.kept = frame.kept.moved(jsonPixels(*trim, "x"), jsonPixels(*trim, "y"));
  }
  const protocol::Json* source = entry.find("sourceSize");
  frame.sourceSize =
      source != nullptr ? jsonSize(*source) : PixelSize{frame.kept.right, frame.kept.bottom};
  if (const protocol::Json* triangles = entry.find("triangles")) {
    frame.triangles = cornersOfTriangles(flattenedNumbers(jsonMember(entry, "vertices")),
                                         flattenedNumbers(*triangles));
  }
  return frame;
}

void addJsonPage(SpriteAtlas& atlas, const protocol::Json& frames, const protocol::Json& meta) {
  const protocol::Json* scale = meta.find("scale");
  const protocol::Json* image = meta.find("image");
  atlas.pages.push_back({std::string(image != nullptr ? jsonText(*image) : ""),
                         scale != nullptr ? checkedScale(jsonNumber(*scale)) : 1,
                         jsonFlag(meta, "premultiplyAlpha", false)});
  const bool keyed = frames.kind() == protocol::Json::Kind::Object;
  for (const protocol::Json& entry : keyed ? frames.items() : jsonList(frames)) {
    const std::string_view name = keyed ? entry.key() : jsonText(jsonMember(entry, "filename"));
    inContext([&] { return "frame " + quote(name); },
              [&] { addFrame(atlas, name, readJsonFrame(entry, atlas.pages.size() - 1)); });
  }
}

}  // namespace

SpriteAtlas readJsonAtlas(std::string_view text, const Limits& limits) {
  const protocol::JsonTree tree = parseAssetJson(text, limits);
  const protocol::Json& root = tree.root();
  SpriteAtlas atlas;
  if (const protocol::Json* textures = root.find("textures")) {
    for (const protocol::Json& page : jsonList(*textures)) {
      addJsonPage(atlas, jsonMember(page, "frames"), page);
    }
    return atlas;
  }
  const protocol::Json& frames = jsonMember(root, "frames");
  const protocol::Json& meta = root.find("meta") != nullptr ? *root.find("meta") : root;
  addJsonPage(atlas, frames, meta);
  if (const protocol::Json* related = meta.find("related_multi_packs")) {
    for (const protocol::Json& file : jsonList(*related))
      atlas.related.emplace_back(jsonText(file));
  }
  return atlas;
}

}  // namespace offstage::renderer
