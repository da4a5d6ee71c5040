#include <pugixml.hpp>
#include <sstream>

#include "renderer/pack/formats/writers.hpp"

namespace offstage::renderer {
namespace {

// `width` and `height` are those on the page, and the rest are upright.
void describeSubTexture(pugi::xml_node element, const FrameView& view) {
  const bool turned = view.frame.spot.turned;
  element.append_attribute("x") = view.x;
  element.append_attribute("y") = view.y;
  element.append_attribute("width") = turned ? view.kept.height() : view.kept.width();
  element.append_attribute("height") = turned ? view.kept.width() : view.kept.height();
  if (view.trimmed()) {
    element.append_attribute("frameX") = -view.kept.left;
    element.append_attribute("frameY") = -view.kept.top;
    element.append_attribute("frameWidth") = view.source.width;
    element.append_attribute("frameHeight") = view.source.height;
  }
  if (const std::optional<Vec2>& pivot = view.frame.pivot) {
    element.append_attribute("pivotX").set_value(pivot->x * view.source.width, 9);
    element.append_attribute("pivotY").set_value(pivot->y * view.source.height, 9);
  }
  if (turned) element.append_attribute("rotated") = true;
}

}  // namespace

std::string writeSparrowAtlas(const SheetView& view, size_t page) {
  pugi::xml_document xml;
  pugi::xml_node root = xml.append_child("TextureAtlas");
  root.append_attribute("imagePath") = view.imageFile(page).c_str();
  root.append_attribute("width") = view.pageSize(page).width;
  root.append_attribute("height") = view.pageSize(page).height;
  if (view.factor() != 1) root.append_attribute("scale").set_value(view.factor(), 9);
  for (const auto& [name, frame] : view.framesAndSteps(page)) {
    pugi::xml_node element = root.append_child("SubTexture");
    element.append_attribute("name") = name.c_str();
    describeSubTexture(element, view.frame(frame));
  }
  std::ostringstream text;
  text << R"(<?xml version="1.0" encoding="UTF-8"?>)" << "\n<!-- offstage -->\n";
  xml.save(text, "  ", pugi::format_indent | pugi::format_no_declaration);
  return std::move(text).str();
}

}  // namespace offstage::renderer
