#include "renderer/svg/markup/markup.hpp"

#include <fmt/core.h>
#include <unicode/ustring.h>

#include <algorithm>
#include <map>
#include <pugixml.hpp>
#include <unordered_set>

#include "protocol/base/error.hpp"
#include "protocol/base/scanner.hpp"
#include "renderer/support/message_parts.hpp"
#include "renderer/svg/markup/entities.hpp"

namespace offstage::renderer::svg {
namespace {

constexpr double kMarkupWorkPerByte = 10;
constexpr double kMarkupWorkPerElement = 2000;
constexpr std::string_view kSvgNamespace = "http://www.w3.org/2000/svg";

std::string_view localNameOf(std::string_view name) { return name.substr(name.find(':') + 1); }

void checkEncoding(std::string_view text) {
  if (std::ranges::all_of(text, [](char c) { return (c & 0x80) == 0; })) return;
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(nullptr, 0, nullptr, text.data(), static_cast<int32_t>(text.size()), &status);
  if (status != U_INVALID_CHAR_FOUND) return;
  throw Error(ErrorCode::InvalidAsset,
              "the SVG's encoding is not UTF-8, UTF-16 or ISO-8859-1; save it as UTF-8");
}

void rankSiblings(const std::vector<Element*>& siblings) {
  std::map<std::string_view, int> ofType;
  for (size_t i = 0; i < siblings.size(); ++i) {
    Element& element = *siblings[i];
    element.previous = i > 0 ? siblings[i - 1] : nullptr;
    element.amongSiblings = {static_cast<int>(i + 1), static_cast<int>(siblings.size() - i)};
    element.amongType.fromStart = ++ofType[element.name];
  }
  for (Element* element : siblings) {
    element->amongType.fromEnd = ofType[element->name] - element->amongType.fromStart + 1;
  }
}

class TreeBuilder {
 public:
  TreeBuilder(std::deque<Element>& elements, Entities entities, const Limits& limits,
              WorkMeter& meter)
      : elements_(elements), entities_(std::move(entities)), limits_(limits), meter_(meter) {}

  Element& add(pugi::xml_node node, int depth) {
    if (depth > kDeepestElement || ++count_ > limits_.maxNodes) {
      throw limitError(Limit::Nodes,
                       fmt::format("the SVG has more than {} elements (<limit>), or nests them "
                                   "more than {} deep",
                                   limits_.maxNodes, kDeepestElement));
    }
    meter_.charge(kMarkupWorkPerElement, kReadingSvg);
    Element& element = append();
    for (const pugi::xml_attribute attribute : node.attributes()) {
      element.attributes.push_back({attribute.name(), valueOf(attribute)});
    }
    forEachPrefix(element, [](std::vector<bool>& scopes, bool isSvg) { scopes.push_back(isSvg); });
    const std::string_view name = node.name();
    element.name = localNameOf(name);
    const std::vector<bool>& declared = prefixes_[name.substr(0, name.find(':') + 1)];
    // A file that names no namespace is taken for SVG.
    element.inSvg = declared.empty() ? element.name == name : declared.back();
    addChildren(element, node, depth);
    forEachPrefix(element, [](std::vector<bool>& scopes, bool) { scopes.pop_back(); });
    return element;
  }

 private:
  Element& append() {
    Element& element = elements_.emplace_back();
    element.serial = elements_.size() - 1;
    return element;
  }

  void addChildren(Element& element, pugi::xml_node node, int depth) {
    std::vector<Element*> siblings;
    keepsSpaces_ += element.is("text") || element.is("foreignObject") ? 1 : 0;
    for (const pugi::xml_node inner : node.children()) {
      Element* child = nullptr;
      if (inner.type() == pugi::node_element) {
        child = siblings.emplace_back(&add(inner, depth + 1));
      } else if (keepsSpaces_ > 0 || !withoutOuterSpaces(inner.value()).empty()) {
        meter_.charge(kMarkupWorkPerElement, kReadingSvg);
        child = &append();
        child->text = valueOf(inner);
      }
      if (child == nullptr) continue;
      child->parent = &element;
      element.children.push_back(child);
    }
    keepsSpaces_ -= element.is("text") || element.is("foreignObject") ? 1 : 0;
    rankSiblings(siblings);
  }

  template <typename Holder>
  std::string_view valueOf(Holder holder) {
    if (entities_.mayChange(holder.value())) {
      holder.set_value(entities_.expanded(holder.value()).c_str());
    }
    checkEncoding(holder.value());
    return holder.value();
  }

  template <typename Step>
  void forEachPrefix(const Element& element, const Step& step) {
    for (const auto& [name, value] : element.attributes) {
      if (name != "xmlns" && !name.starts_with("xmlns:")) continue;
      const std::string prefix = name == "xmlns" ? "" : std::string(localNameOf(name)) + ':';
      step(prefixes_[*prefixNames_.insert(prefix).first], value == kSvgNamespace);
    }
  }

  std::deque<Element>& elements_;
  Entities entities_;
  const Limits& limits_;
  WorkMeter& meter_;
  int64_t count_ = 0;
  int keepsSpaces_ = 0;
  std::unordered_set<std::string> prefixNames_;
  // For a prefix with its colon, whether each declaration in scope is of SVG.
  std::unordered_map<std::string_view, std::vector<bool>> prefixes_;
};

}  // namespace

std::optional<std::string_view> Element::find(std::string_view attribute) const {
  const auto found = std::ranges::find(attributes, attribute, &Attribute::name);
  return found == attributes.end() ? std::nullopt : std::optional(found->value);
}

std::string_view Element::operator[](std::string_view attribute) const {
  return withoutOuterSpaces(find(attribute).value_or(""));
}

std::string_view Element::link() const {
  if (find("href")) return (*this)["href"];
  const auto found = std::ranges::find_if(
      attributes, [](const Attribute& attribute) { return attribute.name.ends_with(":href"); });
  return found == attributes.end() ? "" : withoutOuterSpaces(found->value);
}

bool hasSvgRoot(std::string_view file) {
  constexpr std::string_view kSpacesAndByteOrderMarks("\0 \t\r\n\xef\xbb\xbf\xfe\xff", 10);
  const size_t start = file.find_first_not_of(kSpacesAndByteOrderMarks);
  if (start == file.npos || file[start] != '<') return false;
  const std::string_view head = file.substr(0, 1 << 17);
  // A file that is cut short still yields the tree so far.
  pugi::xml_document tree;
  tree.load_buffer(head.data(), head.size(), pugi::parse_minimal);
  return localNameOf(tree.document_element().name()) == "svg";
}

Markup::Markup(std::string_view file, const Limits& limits, WorkMeter& meter)
    : tree_(std::make_unique<pugi::xml_document>()) {
  meter.charge(kMarkupWorkPerByte * static_cast<double>(file.size()), kReadingSvg);
  const pugi::xml_parse_result parsed = tree_->load_buffer(
      file.data(), file.size(), pugi::parse_default | pugi::parse_doctype | pugi::parse_ws_pcdata);
  if (!parsed) {
    const size_t line = lineNumberAt(file, parsed.offset);
    throw Error(
        ErrorCode::InvalidAsset,
        fmt::format("the SVG is damaged or cut short at line {}: {}", line, parsed.description()));
  }
  const auto isDoctype = [](pugi::xml_node node) { return node.type() == pugi::node_doctype; };
  const Entities entities(tree_->find_child(isDoctype).value(), limits, meter);
  TreeBuilder(elements_, entities, limits, meter).add(tree_->document_element(), 1);
  if (!root().is("svg")) {
    throw Error(ErrorCode::InvalidAsset,
                fmt::format("the root is not an svg element in the namespace {}", kSvgNamespace));
  }
  for (const Element& element : elements_) {
    if (const auto id = element.find("id")) byId_.emplace(*id, &element);
  }
}

Markup::~Markup() = default;

const Element* Markup::withId(std::string_view id) const {
  const auto found = byId_.find(id);
  return found == byId_.end() ? nullptr : found->second;
}

}  // namespace offstage::renderer::svg
