#include <pugixml.hpp>
#include <sstream>

#include "renderer/pack/writers.hpp"

namespace offstage::renderer {
namespace {

// Adds a key to a <dict>, and returns its value, which is an element of this `kind`.
pugi::xml_node addEntry(pugi::xml_node dict, const std::string& key, const char* kind) {
  dict.append_child("key").text() = key.c_str();
  return dict.append_child(kind);
}

template <typename... Values>
void addString(pugi::xml_node dict, const char* key, fmt::format_string<Values...> form,
               Values&&... values) {
  addEntry(dict, key, "string").text() = fmt::format(form, std::forward<Values>(values)...).c_str();
}

void addRectangle(pugi::xml_node dict, const char* key, int x, int y, PixelSize size) {
  addString(dict, key, "{{{{{},{}}},{{{},{}}}}}", x, y, size.width, size.height);
}

// Offsets run from centre to centre, and y counts up in them and in anchors.
void describePlistFrame(pugi::xml_node entry, const FrameView& view) {
  const PixelRect& kept = view.kept;
  addEntry(entry, "aliases", "array");
  if (const std::optional<Vec2>& pivot = view.frame.pivot) {
    addString(entry, "anchor", "{{{:.9g},{:.9g}}}", pivot->x, 1 - pivot->y);
  }
  if (const std::optional<PixelRect>& center = view.center) {
    addRectangle(entry, "capInsets", center->left, center->top, sizeOf(*center));
  }
  addString(entry, "spriteOffset", "{{{},{}}}", (kept.left + kept.right - view.source.width) / 2.0,
            (view.source.height - kept.top - kept.bottom) / 2.0);
  addString(entry, "spriteSize", "{{{},{}}}", kept.width(), kept.height());
  addString(entry, "spriteSourceSize", "{{{},{}}}", view.source.width, view.source.height);
  addRectangle(entry, "textureRect", view.x, view.y, sizeOf(kept));
  addEntry(entry, "textureRotated", view.frame.spot.turned ? "true" : "false");
}

// In the first of the two forms that AnimationCache reads.
void addPlistAnimations(pugi::xml_node root, const Sheet& sheet, size_t page) {
  pugi::xml_node animations;
  for (const SheetAnimation& animation : sheet.animations) {
    if (animation.page.value_or(0) != page) continue;
    if (!animations) animations = addEntry(root, "animations", "dict");
    const pugi::xml_node entry = addEntry(animations, animation.name, "dict");
    addEntry(entry, "delay", "real").text() = fmt::format("{:.9g}", 1 / animation.fps).c_str();
    pugi::xml_node frames = addEntry(entry, "frames", "array");
    for (const size_t frame : animation.frames) {
      frames.append_child("string").text() = sheet.frames[frame].name.c_str();
    }
  }
}

}  // namespace

std::string writePlistAtlas(const SheetView& view, size_t page) {
  pugi::xml_document xml;
  pugi::xml_node plist = xml.append_child("plist");
  plist.append_attribute("version") = "1.0";
  const pugi::xml_node root = plist.append_child("dict");
  const pugi::xml_node frames = addEntry(root, "frames", "dict");
  for (const size_t index : view.sheet.pages[page].frames) {
    describePlistFrame(addEntry(frames, view.sheet.frames[index].name, "dict"), view.frame(index));
  }
  addPlistAnimations(root, view.sheet, page);

  const pugi::xml_node metadata = addEntry(root, "metadata", "dict");
  addString(metadata, "app", "offstage");
  addEntry(metadata, "format", "integer").text() = 3;
  addString(metadata, "pixelFormat", "RGBA8888");
  addEntry(metadata, "premultiplyAlpha", "false");
  addString(metadata, "realTextureFileName", "{}", view.imageFile(page));
  addString(metadata, "size", "{{{},{}}}", view.pageSize(page).width, view.pageSize(page).height);
  addString(metadata, "textureFileName", "{}", view.imageFile(page));

  std::ostringstream text;
  text << R"(<?xml version="1.0" encoding="UTF-8"?>)" << '\n';
  xml.save(text, "  ", pugi::format_indent | pugi::format_no_declaration);
  return std::move(text).str();
}

}  // namespace offstage::renderer
