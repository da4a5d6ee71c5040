#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>

#include "protocol/base/scanner.hpp"
#include "renderer/support/message_parts.hpp"
#include "renderer/text/bitmap/bitmap_font_forms.hpp"

namespace offstage::renderer {
namespace {

// A line of the text form, or an element of the XML form.
struct FontTag {
  static constexpr double kLongest = 65535;

  std::optional<std::string_view> find(std::string_view key) const {
    for (const auto& [known, value] : attributes) {
      if (known == key) return value;
    }
    return std::nullopt;
  }

  [[noreturn]] void refuse(std::string_view problem) const {
    refuseBitmapFont(
        fmt::format("has a {} on line {} {}", quote(name), lineNumberAt(file, offset), problem));
  }

  std::string_view text(std::string_view key) const {
    const std::optional<std::string_view> value = find(key);
    if (!value) refuse(fmt::format("with no {}", key));
    return *value;
  }

  double number(std::string_view key, double min = -kLongest, double max = kLongest) const {
    Scanner scanner(text(key));
    const std::optional<double> value = scanner.takeNumber();
    if (!value || !scanner.atEnd() || *value < min || *value > max) {
      refuse(fmt::format("whose {} is {}; it must be a number from {} to {}", key, quote(text(key)),
                         min, max));
    }
    return *value;
  }

  int pixels(std::string_view key) const { return std::lround(number(key, 0)); }
  char32_t character(std::string_view key) const {
    return std::llround(number(key, -1, UINT32_MAX));
  }
  uint32_t page(std::string_view key) const {
    return find(key) ? std::lround(number(key, 0, kMaxBitmapFontPages - 1)) : 0;
  }

  std::string_view file;
  size_t offset = 0;
  std::string_view name;
  std::vector<std::pair<std::string_view, std::string_view>> attributes;
};

void addTag(const FontTag& tag, BitmapFont& font) {
  if (tag.name == "char") {
    font.glyphs.push_back({tag.character("id"),
                           tag.page("page"),
                           PixelRect::fromSize(tag.pixels("x"), tag.pixels("y"),
                                               tag.pixels("width"), tag.pixels("height")),
                           {tag.number("xoffset"), tag.number("yoffset")},
                           tag.number("xadvance")});
  } else if (tag.name == "kerning") {
    font.kernings.push_back(
        {{tag.character("first"), tag.character("second")}, tag.number("amount")});
  } else if (tag.name == "page") {
    const size_t id = tag.page("id");
    font.pages.resize(std::max(font.pages.size(), id + 1));
    font.pages[id].file = tag.text("file");
  } else if (tag.name == "info") {
    if (tag.find("size")) font.size = tag.number("size");
    font.bold = tag.find("bold") == "1";
    font.italic = tag.find("italic") == "1";
    font.smooth = tag.find("smooth") != "0";
  } else if (tag.name == "common") {
    font.lineHeight = tag.number("lineHeight");
    font.base = tag.find("base") ? tag.number("base") : font.lineHeight;
    if (tag.find("packed") == "1") refusePackedChannels();
  } else if (tag.name == "distanceField") {
    refuseBitmapFont("is a distance field; export it as plain bitmaps, or use its TTF",
                     ErrorCode::UnsupportedFormat);
  }
}

// Nothing is escaped, as in letter=""", so a quote closes a value only before a space or the end.
std::string_view takeValue(Scanner& line) {
  if (!line.take("\"")) return line.takeUntil(kSpaces);
  const std::string_view rest = line.rest();
  size_t end = rest.find('"');
  while (end < rest.size() - 1 && kSpaces.find(rest[end + 1]) == kSpaces.npos) {
    end = rest.find('"', end + 1);
  }
  line.skip(std::min(end, rest.size()) + 1);
  return rest.substr(0, end);
}

void readTagLine(Scanner line, FontTag& tag) {
  tag.name = line.takeUntil(kSpaces);
  tag.attributes.clear();
  for (line.skipSpaces(); !line.atEnd(); line.skipSpaces()) {
    const std::string_view key = line.takeUntil("= \t\f");
    if (line.take("=")) tag.attributes.emplace_back(key, takeValue(line));
  }
}

void addElement(const pugi::xml_node& element, FontTag& tag, BitmapFont& font) {
  tag.offset = element.offset_debug();
  tag.name = element.name();
  tag.attributes.clear();
  for (const pugi::xml_attribute& attribute : element.attributes()) {
    tag.attributes.emplace_back(attribute.name(), attribute.value());
  }
  addTag(tag, font);
}

}  // namespace

BitmapFont readTextBitmapFont(std::string_view text) {
  BitmapFont font;
  FontTag tag{text};
  Scanner lines(text);
  for (lines.skipSpaces(); !lines.atEnd(); lines.skipSpaces()) {
    tag.offset = text.size() - lines.rest().size();
    readTagLine(Scanner(lines.takeUntil("\r\n")), tag);
    addTag(tag, font);
  }
  return font;
}

BitmapFont readXmlBitmapFont(std::string_view text) {
  pugi::xml_document document;
  const pugi::xml_parse_result result = document.load_buffer(text.data(), text.size());
  if (!result) {
    refuseBitmapFont(fmt::format("is not well-formed XML on line {}: {}",
                                 lineNumberAt(text, result.offset), result.description()));
  }
  BitmapFont font;
  FontTag tag{text};
  for (const pugi::xml_node& section : document.child("font")) {
    addElement(section, tag, font);
    for (const pugi::xml_node& entry : section) addElement(entry, tag, font);
  }
  return font;
}

}  // namespace offstage::renderer
