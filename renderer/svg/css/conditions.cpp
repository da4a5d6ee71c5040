#include "renderer/svg/css/conditions.hpp"

#include <functional>

#include "protocol/base/spelling.hpp"
#include "renderer/svg/css/numbers.hpp"
#include "renderer/svg/css/syntax.hpp"

namespace offstage::renderer::svg {
namespace {

using FeatureTest = std::function<bool(std::string_view)>;

constexpr std::pair<std::string_view, std::string_view> kMediaKeywords[] = {
    {"prefers-color-scheme", "light"},
    {"prefers-reduced-motion prefers-contrast prefers-reduced-transparency", "no-preference"},
    {"forced-colors inverted-colors scripting", "none"},
    {"hover any-hover", "hover"},
    {"pointer any-pointer", "fine"},
    {"color-gamut", "srgb"},
    {"dynamic-range", "standard"}};

// Evaluates not, and, or and brackets.
bool holds(std::string_view condition, const FeatureTest& test, int depth) {
  if (depth > kDeepestCss) return false;
  bool result = true;
  bool negated = false;
  bool either = false;
  for (const std::string_view word : wordsOf(condition)) {
    if (isAmong(word, "not only and or")) {
      negated ^= word == "not";
      either = word == "or";
      continue;
    }
    const std::optional<Call> call = asCall(word);
    const std::string_view inner = call ? call->arguments : word;
    const bool nested = call && (inner.starts_with('(') || inner.starts_with("not "));
    const bool value = nested ? holds(inner, test, depth + 1) : test(inner);
    result = either ? result || value : result && value;
  }
  return result != negated;
}

std::optional<double> mediaQuantity(std::string_view text, Size window) {
  text = withoutOuterSpaces(text);
  if (isAmong(text, "width device-width")) return window.width;
  if (isAmong(text, "height device-height")) return window.height;
  if (text == "aspect-ratio") return window.width / window.height;
  if (text == "resolution" || text.ends_with("device-pixel-ratio")) return 1;
  if (text == "color") return 8;
  Scanner scanner(text);
  const std::optional<double> number = scanner.takeNumber();
  if (number && isAmong(scanner.rest(), "dppx x")) return number;
  if (number && scanner.rest() == "dpi") return *number / 96;
  if (number && scanner.takeMark("/")) return *number / scanner.takeNumber().value_or(1);
  return parseLength(text);
}

// Such as "400px <= width < 800px", or a lone quantity that is not zero.
bool holdsRange(std::string_view text, Size window) {
  Scanner scanner(text);
  std::optional<double> left = mediaQuantity(scanner.takeUntil("<>="), window);
  if (scanner.atEnd()) return left.value_or(0) != 0;
  while (left && !scanner.atEnd()) {
    const bool less = scanner.take("<");
    const bool more = !less && scanner.take(">");
    const bool equal = scanner.take("=");
    const std::optional<double> right = mediaQuantity(scanner.takeUntil("<>="), window);
    if (!right) return false;
    const bool holds =
        (less && *left < *right) || (more && *left > *right) || (equal && *left == *right);
    if (!holds) return false;
    left = right;
  }
  return left.has_value();
}

bool hasMediaFeature(std::string_view feature, Size window) {
  if (isAmong(feature, "all screen")) return true;
  const std::vector<std::string_view> halves = splitAt(feature, ':');
  std::string name(halves.front());
  for (const auto& [names, value] : kMediaKeywords) {
    if (!isAmong(name, names)) continue;
    return halves.size() == 1 ? !value.starts_with("no") : halves[1] == value;
  }
  if (halves.size() == 1) return holdsRange(feature, window);
  if (name == "orientation") return (halves[1] == "portrait") == (window.height >= window.width);
  const char* relation = "=";
  for (const auto& [prefix, sign] : {std::pair{"min-", ">="}, {"max-", "<="}}) {
    if (const size_t at = name.find(prefix); at != name.npos) {
      name.erase(0, at + 4);
      relation = sign;
    }
  }
  return holdsRange(name.append(relation).append(halves[1]), window);
}

}  // namespace

bool matchesMedia(std::string_view queries, Size window) {
  const std::string lower = toLowerAscii(queries);
  return std::ranges::any_of(splitAt(lower, ','), [&](std::string_view query) {
    return holds(query, [&](std::string_view f) { return hasMediaFeature(f, window); }, 0);
  });
}

bool isSupported(std::string_view condition) {
  const auto isStandard = [](std::string_view declaration) {
    return !declaration.starts_with("-moz-") && !declaration.starts_with("-ms-");
  };
  return holds(toLowerAscii(condition), isStandard, 0);
}

}  // namespace offstage::renderer::svg
