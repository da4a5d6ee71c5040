#pragma once

#include <unordered_set>

#include "renderer/svg/picture/filter.hpp"
#include "renderer/svg/picture/left_out.hpp"
#include "renderer/svg/style/undrawn.hpp"
#include "renderer/svg/text/text_setter.hpp"

namespace offstage::renderer::svg {

// What a file shares with those embedded in it.
struct Reading {
  void charge(double work) { meter.charge(work, kReadingSvg); }
  // For an element, each time that it is read.
  void countNode();

  const Limits& limits;
  WorkMeter& meter;
  LeftOut leftOut;
  int64_t nodes = 0;
  int64_t imageBytes = 0;
  int depth = 0;      // Of elements, through references.
  int embedding = 0;  // Of files inside files.
};

// For its attributes, each time that they are read.
void chargeForReading(const Element& element, Reading& reading);

// A shape's outline, and where its segments end if it is a path.
struct Geometry {
  OutlinePtr outline;
  std::vector<size_t> ends;
};

// One file while it is read.
struct Document {
  Document(const Markup& file, Size window, Reading& shared)
      : markup(file), reading(shared), styler(file, window, shared.meter) {}

  // What "#id" names. A link to anything outside the file is noted as left out.
  const Element* follow(std::string_view link);
  // The same for "url(#id)". Null too if it is not an element of that name.
  const Element* followUrl(std::string_view value, std::string_view name = {});

  // Notes the settings that are not drawn and that act on this kind of element.
  void noteUndrawn(const Style& style, ActsOn target);

  // Makes a node once for each key. An element that refers to itself gets nothing.
  NodePtr once(const Element& element, const Digest& key, const std::function<NodePtr()>& make);

  const Markup& markup;
  Reading& reading;
  Styler styler;
  std::optional<TextSetter> text;
  std::unordered_set<const Element*> open;  // Being read through a reference.
  std::unordered_map<Digest, NodePtr, Digest::Hash> nodes;
  std::unordered_map<const Element*, Geometry> geometries;
  std::unordered_map<const Element*, std::shared_ptr<const std::vector<Gradient::Stop>>> stops;
  std::unordered_map<const Element*, std::shared_ptr<const StraightImage>> images;
};

// Where an element is read.
struct Scope {
  enum class Axis { X, Y, Diagonal };

  LengthBasis basis(const Style& style, Axis axis) const;
  std::optional<double> length(std::string_view text, const Style& style, Axis axis) const;
  // A length that is both an attribute and a property.
  std::optional<double> length(const Element& element, const Style& style, Property property) const;
  // For content that inherits nothing from where it is used.
  Scope apart() const { return {document, viewport}; }
  Digest digest() const;

  Document& document;
  Size viewport;
  const Style* context = nullptr;  // For context-fill and context-stroke.
  bool clipping = false;           // Only the geometry counts.
};

}  // namespace offstage::renderer::svg
