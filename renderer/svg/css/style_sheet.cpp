#include "renderer/svg/css/style_sheet.hpp"

#include <utility>

#include "protocol/base/spelling.hpp"
#include "renderer/svg/css/conditions.hpp"
#include "renderer/svg/css/numbers.hpp"
#include "renderer/svg/css/syntax.hpp"

namespace offstage::renderer::svg {
namespace {

constexpr double kSheetWorkPerByte = 20;
// One byte of a selector's text can take a hundred bytes of memory.
constexpr double kSelectorWorkPerByte = 1000;

// Something that ends in a semicolon, or in a block.
struct Statement {
  std::string_view prelude;
  std::optional<std::string_view> block;
};

Statement takeStatement(Scanner& scanner) {
  Statement statement{withoutOuterSpaces(takeUntilOutside(scanner, ";{"))};
  if (scanner.take("{")) statement.block = takeUntilOutside(scanner, "}");
  scanner.skip(1);
  return statement;
}

void addSetting(std::string_view text, Settings& settings) {
  const size_t colon = text.find(':');
  if (colon == text.npos) return;
  Setting setting{withoutOuterSpaces(text.substr(0, colon)),
                  withoutOuterSpaces(text.substr(colon + 1))};
  const size_t mark = setting.value.rfind('!');
  if (mark != text.npos &&
      isKeyword(withoutOuterSpaces(setting.value.substr(mark + 1)), "important")) {
    setting.value = withoutOuterSpaces(setting.value.substr(0, mark));
    setting.important = true;
  }
  settings.push_back(setting);
}

}  // namespace

Settings parseSettings(std::string_view block) {
  Settings settings;
  for (const std::string_view piece : splitAt(block, ';')) addSetting(piece, settings);
  return settings;
}

void StyleSheet::add(std::string_view css) {
  addBlock(texts_.emplace_back(withoutComments(css)), {});
}

void StyleSheet::charge(size_t bytes, double workPerByte) {
  meter_.charge(workPerByte * static_cast<double>(bytes), "reading an SVG's style sheets");
}

void StyleSheet::addBlock(std::string_view block, const Scope& scope) {
  charge(block.size(), kSheetWorkPerByte);
  Settings settings;
  for (Scanner scanner(block); !scanner.atEnd();) {
    while (scanner.takeMark("<!--") || scanner.takeMark("-->")) continue;
    const auto [prelude, inner] = takeStatement(scanner);
    if (inner) {
      addSettings(std::exchange(settings, {}), scope);
      if (scope.depth < kDeepestCss) addRule(prelude, *inner, scope);
    } else if (prelude.starts_with("@layer ")) {
      for (const std::string_view name : splitAt(prelude.substr(7), ',')) layerNamed(name);
    } else if (prelude.starts_with("@import")) {
      if (prelude.find("data:") != prelude.npos) unreadRules.insert("@import");
    } else {
      addSetting(prelude, settings);
    }
  }
  addSettings(std::move(settings), scope);
}

void StyleSheet::addSettings(Settings settings, const Scope& scope) {
  if (settings.empty() || scope.selectors.empty()) return;
  charge(scope.selectors.size() + settings.size(), kSelectorWorkPerByte);
  if (auto selectors = parseSelectors(scope.selectors)) {
    rules.push_back({std::move(*selectors), std::move(settings), scope.layer});
  } else if (scope.selectors.find(" of ") != std::string::npos) {
    unreadRules.insert(":nth-child(of)");
  }
}

void StyleSheet::addRule(std::string_view prelude, std::string_view block, Scope scope) {
  ++scope.depth;
  charge(scope.selectors.size(), kSheetWorkPerByte);
  Scanner scanner(prelude);
  if (scanner.take("@")) {
    const std::string name = toLowerAscii(takeName(scanner));
    const std::string_view rest = withoutOuterSpaces(scanner.rest());
    if (name == "font-face") fontFaces.push_back(parseSettings(block));
    if (name.ends_with("keyframes")) addKeyframes(rest, block);
    if (name == "property" && rest.starts_with("--")) addInitialValue(rest, block);
    if (name == "scope") unreadRules.insert("@scope");
    if (name == "layer") scope.layer = layerNamed(rest.empty() ? block : rest);
    if (name == "layer" || (name == "media" && matchesMedia(rest, window_)) ||
        (name == "supports" && isSupported(rest))) {
      addBlock(block, scope);
    }
    return;
  }
  // In a nested rule, & stands for the selectors around it, and is implied at the start.
  const std::string outer = ":is(" + scope.selectors + ')';
  std::string selectors;
  for (const std::string_view selector : splitAt(prelude, ',')) {
    if (!selectors.empty()) selectors += ',';
    const bool nested = !scope.selectors.empty();
    if (nested && selector.find('&') == selector.npos) selectors += "& ";
    selectors += selector;
  }
  scope.selectors.clear();
  for (const char c : selectors) {
    const bool refers = c == '&' && outer != ":is()";
    if (refers) charge(outer.size(), kSelectorWorkPerByte);
    scope.selectors += refers ? std::string_view(outer) : std::string_view(&c, 1);
  }
  addBlock(block, scope);
}

void StyleSheet::addKeyframes(std::string_view name, std::string_view block) {
  Keyframes& ends = keyframes[unquoted(name)] = {};
  for (Scanner scanner(block); !scanner.atEnd();) {
    const auto [times, inner] = takeStatement(scanner);
    const auto addTo = [&](Settings& end, const char* word, int at) {
      const auto isEnd = [&](std::string_view t) {
        return isKeyword(t, word) || parseNumber(t) == at;
      };
      if (!inner || std::ranges::none_of(splitAt(times, ','), isEnd)) return;
      for (const Setting& setting : parseSettings(*inner)) end.push_back(setting);
    };
    addTo(ends.first, "from", 0);
    addTo(ends.last, "to", 1);
  }
}

void StyleSheet::addInitialValue(std::string_view variable, std::string_view block) {
  for (const Setting& setting : parseSettings(block)) {
    if (!isKeyword(setting.name, "initial-value")) continue;
    addSettings({{variable, setting.value}}, {.selectors = ":where(:root)", .layer = 0});
  }
}

size_t StyleSheet::layerNamed(std::string_view name) {
  return layers_.try_emplace(name, layers_.size()).first->second;
}

}  // namespace offstage::renderer::svg
