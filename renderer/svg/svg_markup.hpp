#pragma once

#include <pugixml.hpp>
#include <string>

#include "renderer/svg/svg.hpp"

namespace offstage::renderer {

// Of elements, and of references from one to another.
constexpr int kDeepestSvg = 256;

// Without its prefix.
std::string_view localNameOf(const char* name);

// An SVG made self-contained, so that librsvg reads nothing that has not been checked: entities are
// expanded, links to anything outside are gone, and embedded images have been through our decoders.
struct SvgMarkup {
  SvgMarkup(std::string_view file, const Limits& limits, WorkMeter& meter);

  std::string xml() const;

  pugi::xml_document tree;
  bool hasText = false;
  std::string text;  // What its text elements say.
  std::string leftOut;
};

// Counts an element each time that it is used. It does not know how much of the picture each
// covers.
DrawingWork estimateSvgWork(const pugi::xml_node& root);

}  // namespace offstage::renderer
