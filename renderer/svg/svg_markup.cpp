#include "renderer/svg/svg_markup.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <sstream>

#include "protocol/base/error.hpp"
#include "renderer/assets/data_uri.hpp"
#include "renderer/image/input/decode.hpp"
#include "renderer/image/output/encode.hpp"
#include "renderer/support/base64.hpp"
#include "renderer/svg/svg_gaps.hpp"

namespace offstage::renderer {
namespace {

constexpr double kSvgWorkPerByte = 10;
constexpr double kSvgWorkPerElement = 2000;
constexpr double kSvgWorkPerEmbeddedPixel = 12;
constexpr size_t kLongestEntityName = 64;
constexpr std::string_view kXmlSpaces = " \t\r\n";

using Entities = std::map<std::string, std::string, std::less<>>;

// Illustrator writes namespaces and styles as <!ENTITY name "value">.
Entities entitiesOf(std::string_view doctype) {
  constexpr std::string_view kStart = "<!ENTITY";
  Entities entities;
  for (size_t at = doctype.find(kStart); at != doctype.npos; at = doctype.find(kStart)) {
    doctype.remove_prefix(at + kStart.size());
    const size_t open = doctype.find_first_of("\"'");
    const size_t close = open == doctype.npos ? open : doctype.find(doctype[open], open + 1);
    if (close == doctype.npos) break;
    std::string name;
    std::string external;
    std::istringstream(std::string(doctype.substr(0, open))) >> name >> external;
    const std::string_view value = doctype.substr(open + 1, close - open - 1);
    if (!external.empty() || value.find_first_of("<&") != value.npos) {
      throw Error(ErrorCode::UnsupportedFormat,
                  fmt::format("the SVG's entity {} names a file, markup or another entity; only "
                              "plain text is allowed",
                              quote(name)));
    }
    entities.emplace(name, value);
    doctype.remove_prefix(close);
  }
  return entities;
}

class SvgCleaner {
 public:
  SvgCleaner(SvgMarkup& markup, Entities entities, const Limits& limits, WorkMeter& meter)
      : markup_(markup), entities_(std::move(entities)), limits_(limits), meter_(meter) {}

  void clean(pugi::xml_node element, int depth, bool inText) {
    if (depth > kDeepestSvg || ++elements_ > limits_.maxNodes) {
      throw limitError(
          Limit::Nodes,
          fmt::format("the SVG has more than {} elements (<limit>), or nests them more "
                      "than {} deep",
                      limits_.maxNodes, kDeepestSvg));
    }
    meter_.charge(kSvgWorkPerElement, "reading an SVG");
    const std::string_view kind = localNameOf(element.name());
    inText |= kind == "text";
    markup_.hasText |= inText;
    if (kind == "foreignObject") leaveOut("a foreignObject");
    for (pugi::xml_attribute attribute : element.attributes()) {
      const std::string value = expanded(attribute.value());
      const bool isLink = localNameOf(attribute.name()) == "href";
      attribute.set_value((isLink ? cleanLink(kind, value) : cleanStyle(value)).c_str());
      leaveOut(std::string(ignoredStyleIn(attribute.name())));
    }
    std::vector<pugi::xml_node> shadows;
    for (pugi::xml_node child : element.children()) {
      if (child.type() == pugi::node_element) {
        // An XInclude turns into an element that means nothing.
        if (localNameOf(child.name()) == "include") child.set_name("metadata");
        if (localNameOf(child.name()) == "feDropShadow") shadows.push_back(child);
        clean(child, depth + 1, inText);
        continue;
      }
      const std::string value = expanded(child.value());
      child.set_value((kind == "style" ? cleanStyle(value) : value).c_str());
      if (inText) markup_.text += value;
    }
    for (size_t i = 0; i < shadows.size(); ++i) spellOutDropShadow(shadows[i], i);
  }

 private:
  std::string cleanStyle(std::string value) {
    leaveOut(std::string(ignoredStyleIn(value)));
    // A data: URI could bring in a whole unchecked document.
    for (size_t at = value.find(':', 4); at != value.npos; at = value.find(':', at + 1)) {
      if (isDataUri(std::string_view(value).substr(at - 4))) value[at] = '-';
    }
    return value;
  }

  std::string expanded(std::string_view value) {
    std::string result;
    for (size_t at = value.find('&'); at != value.npos; at = value.find('&')) {
      const std::string_view rest = value.substr(at + 1, kLongestEntityName);
      const size_t end = rest.find(';');
      const auto entity = end == rest.npos ? entities_.end() : entities_.find(rest.substr(0, end));
      const bool known = entity != entities_.end();
      if (known) grow(entity->second.size());
      result.append(value.substr(0, at)).append(known ? entity->second : "&");
      value.remove_prefix(at + (known ? end + 2 : 1));
    }
    return result.append(value);
  }

  void grow(size_t bytes) {
    meter_.charge(kSvgWorkPerByte * static_cast<double>(bytes), "reading an SVG");
    grown_ += static_cast<int64_t>(bytes);
    if (grown_ <= limits_.maxBody) return;
    throw limitError(Limit::Body,
                     fmt::format("the SVG's entities and images expand to more than {} bytes "
                                 "(<limit>)",
                                 limits_.maxBody));
  }

  std::string cleanLink(std::string_view kind, std::string_view link) {
    link.remove_prefix(std::min(link.find_first_not_of(kXmlSpaces), link.size()));
    if (link.starts_with('#')) return std::string(link);
    if (kind == "a" || link.empty()) return {};
    if (!isDataUri(link) || (kind != "image" && kind != "feImage")) {
      return leaveOut("the link to " + quote(link));
    }
    const Asset embedded = readDataUri(link);
    if (looksLikeSvg(embedded.bytes)) return leaveOut("an SVG embedded in it");
    const auto pixels = static_cast<double>(imageSize(embedded.bytes, limits_).area());
    meter_.charge(kSvgWorkPerEmbeddedPixel * pixels, "decoding the images in an SVG");
    const std::string png = encodeImage(decodeImage(embedded.bytes, limits_), {});
    grow(png.size());
    return "data:image/png;base64," + encodeBase64(png);
  }

  std::string leaveOut(std::string what) {
    if (markup_.leftOut.empty()) markup_.leftOut = std::move(what);
    return {};
  }

  SvgMarkup& markup_;
  Entities entities_;
  const Limits& limits_;
  WorkMeter& meter_;
  int64_t elements_ = 0;
  int64_t grown_ = 0;
};

}  // namespace

std::string_view localNameOf(const char* name) {
  const std::string_view whole = name;
  return whole.substr(whole.find(':') + 1);
}

bool looksLikeSvg(std::string_view file) {
  constexpr std::string_view kSpacesAndByteOrderMarks("\0 \t\r\n\xef\xbb\xbf\xfe\xff", 10);
  const size_t start = file.find_first_not_of(kSpacesAndByteOrderMarks);
  if (start == file.npos || file[start] != '<') return false;
  const std::string_view head = file.substr(0, 1 << 17);
  // A file that is cut short still yields the tree so far.
  pugi::xml_document tree;
  tree.load_buffer(head.data(), head.size(), pugi::parse_minimal);
  return localNameOf(tree.document_element().name()) == "svg";
}

SvgMarkup::SvgMarkup(std::string_view file, const Limits& limits, WorkMeter& meter) {
  meter.charge(kSvgWorkPerByte * static_cast<double>(file.size()), "reading an SVG");
  const pugi::xml_parse_result parsed = tree.load_buffer(
      file.data(), file.size(), pugi::parse_default | pugi::parse_doctype | pugi::parse_ws_pcdata);
  if (!parsed) {
    const auto line = 1 + std::ranges::count(file.substr(0, parsed.offset), '\n');
    throw Error(
        ErrorCode::InvalidAsset,
        fmt::format("the SVG is damaged or cut short at line {}: {}", line, parsed.description()));
  }
  const auto isDoctype = [](pugi::xml_node node) { return node.type() == pugi::node_doctype; };
  SvgCleaner(*this, entitiesOf(tree.find_child(isDoctype).value()), limits, meter)
      .clean(tree.document_element(), 1, false);
}

std::string SvgMarkup::xml() const {
  std::ostringstream out;
  tree.document_element().print(out, "", pugi::format_raw);
  return std::move(out).str();
}

}  // namespace offstage::renderer
