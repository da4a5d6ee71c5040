#include <pugixml.hpp>
#include <sstream>

#include "renderer/pack/formats/writers.hpp"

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

void addReal(pugi::xml_node dict, const char* key, double value) {
  addEntry(dict, key, "real").text() = fmt::format("{:.9g}", value).c_str();
}

void describeEvenAnimation(pugi::xml_node entry, const Sheet& sheet,
                           const SheetAnimation& animation) {
  addReal(entry, "delay", 1 / animation.fps);
  pugi::xml_node frames = addEntry(entry, "frames", "array");
  for (const size_t frame : animation.frames) {
    frames.append_child("string").text() = sheet.frames[frame].name.c_str();
  }
}

void describeTimedAnimation(pugi::xml_node entry, const Sheet& sheet,
                            const SheetAnimation& animation) {
  addReal(entry, "delayPerUnit", 0.001);
  if (animation.plays > 0) addEntry(entry, "loops", "integer").text() = animation.plays;
  pugi::xml_node frames = addEntry(entry, "frames", "array");
  for (size_t step = 0; step < animation.frames.size(); ++step) {
    const pugi::xml_node frame = frames.append_child("dict");
    addString(frame, "spriteframe", "{}", sheet.frames[animation.frames[step]].name);
    addReal(frame, "delayUnits", animation.msOfStep(step));
    addEntry(frame, "notification", "dict");
  }
}

// AnimationCache reads two forms, of which only the second has loops and a delay for each step.
void addPlistAnimations(pugi::xml_node root, const SheetView& view, size_t page) {
  const Sheet& sheet = view.sheet;
  const auto isHere = [&](const SheetAnimation& one) { return one.page.value_or(0) == page; };
  if (std::ranges::none_of(sheet.animations, isHere)) return;
  const bool timed = std::ranges::any_of(sheet.animations, [&](const SheetAnimation& one) {
    return isHere(one) && (!one.ms.empty() || one.plays > 0);
  });
  const pugi::xml_node animations = addEntry(root, "animations", "dict");
  for (const SheetAnimation& animation : sheet.animations) {
    if (!isHere(animation)) continue;
    const auto describe = timed ? describeTimedAnimation : describeEvenAnimation;
    describe(addEntry(animations, animation.name, "dict"), sheet, animation);
  }
  if (!timed) return;
  const pugi::xml_node properties = addEntry(root, "properties", "dict");
  addEntry(properties, "format", "integer").text() = 2;
  addEntry(properties, "spritesheets", "array").append_child("string").text() =
      view.atlasFile(page).c_str();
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
  addPlistAnimations(root, view, page);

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
