#pragma once

#include <optional>
#include <string>
#include <vector>

#include "renderer/svg/markup/markup.hpp"

namespace offstage::renderer::svg {

struct Selector;

// One thing that a selector asks of an element.
struct SelectorTest {
  enum class Kind { Type, Attribute, Root, Empty, Language, Rank, Any, None, Has, Never };

  Kind kind = Kind::Never;
  std::string name;
  std::string value;
  char relation = 0;  // Of an attribute to the value: '=', what stands before that, or none.
  bool ignoresCase = false;
  // The rank is step * n + offset.
  int step = 0;
  int offset = 1;
  bool ofType = false;
  bool fromEnd = false;
  bool isOnly = false;  // It must be both the first and the last.
  // Of :is() and :where(), which are Any; :not(), which is None; and :has().
  std::vector<Selector> inner;
};

struct Selector {
  struct Part {
    char combinator = ' ';  // What joins it to the part before.
    std::vector<SelectorTest> tests;
  };

  std::vector<Part> parts;
  int specificity = 0;
};

// Absent if any in the list is invalid.
std::optional<std::vector<Selector>> parseSelectors(std::string_view text);

// Nothing is hovered, focused or visited.
bool matches(const Selector& selector, const Element& element, WorkMeter& meter);

}  // namespace offstage::renderer::svg
