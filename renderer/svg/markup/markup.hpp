#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "protocol/base/limits.hpp"
#include "renderer/support/work_meter.hpp"

namespace pugi {
class xml_document;  // NOLINT(readability-identifier-naming)
}

namespace offstage::renderer::svg {

// What a WorkMeter says it was doing.
constexpr std::string_view kReadingSvg = "reading an SVG";

constexpr int kDeepestElement = 256;

struct Attribute {
  std::string_view name;  // As written, with any prefix.
  std::string_view value;
};

// An element, or with no name the characters between elements.
struct Element {
  // Counted from 1, among elements.
  struct Rank {
    int fromStart = 1;
    int fromEnd = 1;
  };

  bool isText() const { return name.empty(); }
  bool is(std::string_view svgName) const { return inSvg && name == svgName; }
  std::optional<std::string_view> find(std::string_view attribute) const;
  // Without outer spaces. Empty if it is absent.
  std::string_view operator[](std::string_view attribute) const;
  // Its href, with or without the XLink prefix.
  std::string_view link() const;

  std::string_view name;  // Without its prefix.
  bool inSvg = false;     // In SVG's namespace.
  std::string_view text;
  std::vector<Attribute> attributes;
  std::vector<const Element*> children;
  const Element* parent = nullptr;
  const Element* previous = nullptr;
  Rank amongSiblings;
  Rank amongType;
  size_t serial = 0;
};

// Whether the root of an XML file is named "svg". The file may be cut short.
bool hasSvgRoot(std::string_view file);

// The tree of an SVG file, with its entities expanded.
class Markup {
 public:
  // Throws InvalidAsset, UnsupportedFormat or LimitExceeded.
  Markup(std::string_view file, const Limits& limits, WorkMeter& meter);
  ~Markup();

  const Element& root() const { return elements_.front(); }
  // In the file's order.
  const std::deque<Element>& elements() const { return elements_; }
  // Null if there is none.
  const Element* withId(std::string_view id) const;

 private:
  std::unique_ptr<pugi::xml_document> tree_;
  std::deque<Element> elements_;
  std::unordered_map<std::string_view, const Element*> byId_;
};

}  // namespace offstage::renderer::svg
