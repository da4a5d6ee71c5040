#include "protocol/base/spelling.hpp"
#include "renderer/svg/css/selector.hpp"
#include "renderer/svg/css/syntax.hpp"

namespace offstage::renderer::svg {
namespace {

bool hasRelation(std::string_view value, char relation, std::string_view wanted) {
  if (relation == 0 || relation == '=') return relation == 0 || value == wanted;
  if (wanted.empty()) return false;
  if (relation == '^') return value.starts_with(wanted);
  if (relation == '$') return value.ends_with(wanted);
  if (relation == '*') return value.find(wanted) != value.npos;
  if (relation == '|') {
    return value.starts_with(wanted) && (value == wanted || value[wanted.size()] == '-');
  }
  for (Scanner words(value); !words.atEnd(); words.skipSpaces()) {
    if (words.takeUntil(kSpaces) == wanted) return true;
  }
  return false;
}

bool hasRank(const Element& element, const SelectorTest& test) {
  const Element::Rank rank = test.ofType ? element.amongType : element.amongSiblings;
  if (test.isOnly) return rank.fromStart == 1 && rank.fromEnd == 1;
  const int past = (test.fromEnd ? rank.fromEnd : rank.fromStart) - test.offset;
  return test.step == 0 ? past == 0 : past % test.step == 0 && past / test.step >= 0;
}

class SelectorMatcher {
 public:
  explicit SelectorMatcher(WorkMeter& meter) : meter_(meter) {}

  // Matches the first `count` parts. What precedes the first must be `anchor`, if there is one.
  bool matches(const Selector& selector, size_t count, const Element& element,
               const Element* anchor) {
    if (count == 0) return &element == anchor;
    const Selector::Part& part = selector.parts[count - 1];
    charge(0);
    for (const SelectorTest& test : part.tests) {
      if (!passes(element, test)) return false;
    }
    if (count == 1 && anchor == nullptr) return true;
    const bool upward = part.combinator == ' ' || part.combinator == '>';
    const auto next = upward ? &Element::parent : &Element::previous;
    for (const Element* other = element.*next; other != nullptr; other = other->*next) {
      if (matches(selector, count - 1, *other, anchor)) return true;
      if (part.combinator == '>' || part.combinator == '+') break;
    }
    return false;
  }

 private:
  void charge(size_t bytes) {
    constexpr double kWorkPerStep = 30;
    meter_.charge(kWorkPerStep + 2 * static_cast<double>(bytes), "matching an SVG's selectors");
  }

  bool passes(const Element& element, const SelectorTest& test) {
    const auto isMatched = [&](const Selector& inner) {
      return matches(inner, inner.parts.size(), element, nullptr);
    };
    charge(element.attributes.size());
    switch (test.kind) {
        // clang-format off
      case SelectorTest::Kind::Type:      return element.name == test.name;
      case SelectorTest::Kind::Attribute: return hasAttribute(element, test);
      case SelectorTest::Kind::Root:      return element.parent == nullptr;
      case SelectorTest::Kind::Empty:     return element.children.empty();
      case SelectorTest::Kind::Language:  return hasLanguage(element, test.value);
      case SelectorTest::Kind::Rank:      return hasRank(element, test);
      case SelectorTest::Kind::Any:       return std::ranges::any_of(test.inner, isMatched);
      case SelectorTest::Kind::None:      return std::ranges::none_of(test.inner, isMatched);
      case SelectorTest::Kind::Has:       return hasRelative(element, test.inner);
      case SelectorTest::Kind::Never:     break;
        // clang-format on
    }
    return false;
  }

  bool hasAttribute(const Element& element, const SelectorTest& test) {
    const std::optional<std::string_view> value = element.find(test.name);
    if (!value) return false;
    charge(value->size() * (test.relation == '*' ? 1 + test.value.size() / 16 : 1));
    if (!test.ignoresCase) return hasRelation(*value, test.relation, test.value);
    return hasRelation(toLowerAscii(*value), test.relation, toLowerAscii(test.value));
  }

  bool hasLanguage(const Element& element, std::string_view wanted) {
    for (const Element* at = &element; at != nullptr; at = at->parent) {
      const std::string_view language = at->find("xml:lang").value_or((*at)["lang"]);
      charge(at->attributes.size() + language.size());
      if (!language.empty()) return hasRelation(toLowerAscii(language), '|', toLowerAscii(wanted));
    }
    return false;
  }

  bool hasRelative(const Element& anchor, const std::vector<Selector>& selectors) {
    return std::ranges::any_of(selectors, [&](const Selector& selector) {
      const char first = selector.parts.front().combinator;
      const Element* top = first == '+' || first == '~' ? anchor.parent : &anchor;
      return top != nullptr && hasBelow(*top, selector, anchor);
    });
  }

  bool hasBelow(const Element& top, const Selector& selector, const Element& anchor) {
    return std::ranges::any_of(top.children, [&](const Element* child) {
      return !child->isText() && (matches(selector, selector.parts.size(), *child, &anchor) ||
                                  hasBelow(*child, selector, anchor));
    });
  }

  WorkMeter& meter_;
};

}  // namespace

bool matches(const Selector& selector, const Element& element, WorkMeter& meter) {
  return SelectorMatcher(meter).matches(selector, selector.parts.size(), element, nullptr);
}

}  // namespace offstage::renderer::svg
