#include "protocol/base/blame.hpp"
#include "protocol/json/json.hpp"
#include "renderer/atlas/asset_json.hpp"
#include "renderer/atlas/atlas_values.hpp"
#include "renderer/atlas/formats.hpp"
#include "renderer/atlas/json_members.hpp"

namespace offstage::renderer {
namespace {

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

void addJsonPage(SpriteAtlas& atlas, const protocol::Json& frames, const protocol::Json& meta,
                 AtlasDetails* details) {
  const protocol::Json* scale = meta.find("scale");
  const protocol::Json* image = meta.find("image");
  atlas.pages.push_back({std::string(image != nullptr ? jsonText(*image) : ""),
                         scale != nullptr ? checkedScale(jsonNumber(*scale)) : 1,
                         jsonFlag(meta, "premultiplyAlpha", false)});
  const protocol::Json* normals = meta.find("normalMap");
  if (details != nullptr && normals != nullptr && !jsonText(*normals).empty()) {
    details->normalMaps[atlas.pages.size() - 1].file = jsonText(*normals);
  }
  const bool keyed = frames.kind() == protocol::Json::Kind::Object;
  for (const protocol::Json& entry : keyed ? frames.items() : jsonList(frames)) {
    const std::string_view name = keyed ? entry.key() : jsonText(jsonMember(entry, "filename"));
    const auto read = [&] {
      addFrame(atlas, name, readJsonFrame(entry, atlas.pages.size() - 1));
      if (details == nullptr) return;
      details->frames.emplace_back(
          readJsonFrameDetails(entry, name, atlas.frames.back().sourceSize),
          atlas.frames.size() - 1);
    };
    inContext([&] { return "frame " + quote(name); }, read);
  }
}

}  // namespace

SpriteAtlas readJsonAtlas(std::string_view text, const Limits& limits, AtlasDetails* details) {
  const protocol::JsonTree tree = parseAssetJson(text, limits);
  const protocol::Json& root = tree.root();
  SpriteAtlas atlas;
  if (details != nullptr) readJsonAnimations(root, *details);
  if (const protocol::Json* textures = root.find("textures")) {
    for (const protocol::Json& page : jsonList(*textures)) {
      addJsonPage(atlas, jsonMember(page, "frames"), page, details);
    }
    return atlas;
  }
  const protocol::Json& frames = jsonMember(root, "frames");
  const protocol::Json& meta = root.find("meta") != nullptr ? *root.find("meta") : root;
  addJsonPage(atlas, frames, meta, details);
  if (const protocol::Json* related = meta.find("related_multi_packs")) {
    for (const protocol::Json& file : jsonList(*related))
      atlas.related.emplace_back(jsonText(file));
  }
  return atlas;
}

}  // namespace offstage::renderer
