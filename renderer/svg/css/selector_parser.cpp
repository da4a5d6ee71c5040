#include "protocol/base/spelling.hpp"
#include "renderer/svg/css/selector.hpp"
#include "renderer/svg/css/syntax.hpp"

namespace offstage::renderer::svg {
namespace {

using TestKind = SelectorTest::Kind;

constexpr int kIdSpecificity = 1 << 16;
constexpr int kClassSpecificity = 1 << 8;
constexpr int kMostSpecificity = 1 << 24;
constexpr size_t kMostSelectorParts = 64;

// Reads "odd", "even" or an+b.
bool readRank(std::string_view text, SelectorTest& test) {
  std::string formula = toLowerAscii(text);
  std::erase(formula, ' ');
  if (formula == "odd") formula = "2n+1";
  if (formula == "even") formula = "2n";
  Scanner scanner(formula);
  const auto whole = [](double number) { return static_cast<int>(std::clamp(number, -1e9, 1e9)); };
  if (formula.find('n') != formula.npos) {
    const std::string_view step = scanner.takeUntil("n");
    test.step = whole(Scanner(step).takeNumber().value_or(step == "-" ? -1 : 1));
    scanner.skip(1);
  }
  test.offset = whole(scanner.takeNumber().value_or(0));
  return scanner.atEnd();
}

std::optional<SelectorTest> attributeTest(std::string_view text) {
  Scanner scanner(withoutOuterSpaces(text));
  scanner.take("*|");
  SelectorTest test{TestKind::Attribute, takeName(scanner)};
  if (!scanner.rest().starts_with("|=") && scanner.take("|")) test.name += ':' + takeName(scanner);
  scanner.skipSpaces();
  if (test.name.empty()) return {};
  if (scanner.atEnd()) return test;
  test.relation = scanner.rest().front();
  scanner.skip(test.relation == '=' ? 0 : 1);
  if (!scanner.take("=") || std::string_view("=~|^$*").find(test.relation) == text.npos) return {};
  const std::vector<std::string_view> words = wordsOf(scanner.rest());
  if (words.empty()) return {};
  test.value = unquoted(words.front());
  test.ignoresCase = words.size() > 1 && isKeyword(words.back(), "i");
  return test;
}

class SelectorParser {
 public:
  SelectorParser(std::string_view text, int depth) : scanner_(text), depth_(depth) {}

  std::optional<Selector> parse() && {
    do {
      Selector::Part& part = selector_.parts.emplace_back();
      for (const char* mark : {">", "+", "~"}) {
        if (scanner_.takeMark(mark)) part.combinator = *mark;
      }
      if (!takeTests(part.tests) || selector_.parts.size() > kMostSelectorParts) return {};
      scanner_.skipSpaces();
    } while (!scanner_.atEnd());
    return std::move(selector_);
  }

 private:
  void addSpecificity(int specificity) {
    selector_.specificity = std::min(selector_.specificity + specificity, kMostSpecificity);
  }

  bool takeTests(std::vector<SelectorTest>& tests) {
    const size_t before = scanner_.rest().size();
    std::string type = scanner_.take("*") ? "" : takeName(scanner_);
    if (scanner_.take("|")) type = scanner_.take("*") ? "" : takeName(scanner_);
    if (!type.empty()) {
      tests.push_back({TestKind::Type, type});
      addSpecificity(1);
    }
    while (scanner_.rest().substr(0, 1).find_first_of("#.[:") == 0) {
      std::optional<SelectorTest> test = takeTest();
      if (!test) return false;
      tests.push_back(std::move(*test));
    }
    return scanner_.rest().size() < before;
  }

  std::optional<SelectorTest> takeTest() {
    const char mark = scanner_.rest().front();
    scanner_.skip(1);
    if (mark == ':') return takePseudoClass();
    addSpecificity(mark == '#' ? kIdSpecificity : kClassSpecificity);
    if (mark == '[') {
      const std::string_view inside = takeUntilOutside(scanner_, "]");
      scanner_.skip(1);
      return attributeTest(inside);
    }
    if (scanner_.rest().substr(0, 1).find_first_of("0123456789") == 0) return {};
    const std::string name = takeName(scanner_);
    if (name.empty()) return {};
    return mark == '#' ? SelectorTest{TestKind::Attribute, "id", name, '='}
                       : SelectorTest{TestKind::Attribute, "class", name, '~'};
  }

  std::optional<SelectorTest> takePseudoClass() {
    scanner_.take(":");
    const std::optional<Call> call = takeCall(scanner_);
    const std::string name = call ? call->name : toLowerAscii(takeName(scanner_));
    if (call && isAmong(name, "is where not has")) return testOfSelectors(*call);
    if (name.starts_with("-moz-") || name.starts_with("-ms-")) return {};
    addSpecificity(kClassSpecificity);
    if (name == "defined") return SelectorTest{TestKind::None};  // Of no selectors, so always true.
    if (name == "root" || name == "scope") return SelectorTest{TestKind::Root};
    if (name == "empty") return SelectorTest{TestKind::Empty};
    if (name == "link" || name == "any-link") return SelectorTest{TestKind::Type, "a"};
    if (name == "lang" && call)
      return SelectorTest{TestKind::Language, "", unquoted(call->arguments)};
    if (!name.ends_with("-child") && !name.ends_with("-of-type")) return SelectorTest{};
    SelectorTest rank{TestKind::Rank};
    rank.ofType = name.ends_with("-of-type");
    rank.fromEnd = name.find("last-") != name.npos;
    rank.isOnly = name.starts_with("only-");
    if (call && !readRank(call->arguments, rank)) return {};
    return rank;
  }

  std::optional<SelectorTest> testOfSelectors(const Call& call) {
    SelectorTest test{TestKind::Any};
    if (call.name == "not") test.kind = TestKind::None;
    if (call.name == "has") test.kind = TestKind::Has;
    if (depth_ == kDeepestCss / 4) return {};
    int most = 0;
    for (const std::string_view text : splitAt(call.arguments, ',')) {
      std::optional<Selector> inner = SelectorParser(text, depth_ + 1).parse();
      if (!inner && test.kind != TestKind::Any) return {};
      if (!inner) continue;
      most = std::max(most, inner->specificity);
      test.inner.push_back(std::move(*inner));
    }
    if (call.name != "where") addSpecificity(most);
    return test;
  }

  Scanner scanner_;
  int depth_;
  Selector selector_;
};

}  // namespace

std::optional<std::vector<Selector>> parseSelectors(std::string_view text) {
  std::vector<Selector> selectors;
  for (const std::string_view one : splitAt(text, ',')) {
    std::optional<Selector> selector = SelectorParser(one, 0).parse();
    if (!selector || selector->parts.front().combinator != ' ') return {};
    selectors.push_back(std::move(*selector));
  }
  return selectors;
}

}  // namespace offstage::renderer::svg
