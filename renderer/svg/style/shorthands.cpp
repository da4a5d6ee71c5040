#include "renderer/svg/style/shorthands.hpp"

#include "renderer/svg/css/numbers.hpp"
#include "renderer/svg/css/syntax.hpp"
#include "renderer/svg/style/properties.hpp"

namespace offstage::renderer::svg {
namespace {

std::vector<Longhand> expandFont(std::string_view value) {
  std::vector<Longhand> parts{
      {"font-style", "normal"}, {"font-variant-caps", "normal"}, {"font-weight", "normal"}};
  for (Scanner scanner(value); !scanner.atEnd(); scanner.skipSpaces()) {
    const std::string_view word = takeUntilOutside(scanner, " \t\n\r/");
    if (isKeyword(word, "normal") || word.ends_with("condensed") || word.ends_with("expanded")) {
      continue;
    }
    if (isAmong(word, "italic oblique")) {
      parts[0].value = word;
    } else if (isKeyword(word, "small-caps")) {
      parts[1].value = word;
    } else if (!word.ends_with('%') && validityOf(Property::FontWeight, word) == Validity::Valid) {
      parts[2].value = word;
    } else {
      if (scanner.takeMark("/")) scanner.takeUntil(kSpaces);
      const std::string_view families = withoutOuterSpaces(scanner.rest());
      if (families.empty() || validityOf(Property::FontSize, word) == Validity::Invalid) break;
      parts.push_back({"font-size", std::string(word)});
      parts.push_back({"font-family", std::string(families)});
      return parts;
    }
  }
  return {};
}

std::vector<Longhand> expandBackground(std::string_view value) {
  std::vector<Longhand> parts{{"background-color", "transparent"}, {"background-image", "none"}};
  for (const std::string_view layer : splitAt(value, ',')) {
    for (const std::string_view word : wordsOf(layer)) {
      if (validityOf(Property::BackgroundColor, word) != Validity::Invalid) {
        parts[0].value = word;
      } else if (word.ends_with(')')) {
        parts[1].value = word;
      }
    }
  }
  return parts;
}

std::vector<Longhand> expandAnimation(std::string_view value) {
  std::vector<Longhand> parts{{"animation-name"},
                              {"animation-iteration-count"},
                              {"animation-fill-mode"},
                              {"animation-direction"}};
  for (const std::string_view one : splitAt(value, ',')) {
    std::string_view values[] = {"none", "1", "none", "normal"};
    for (const std::string_view word : wordsOf(one)) {
      if (word == "infinite" || parseNumber(word)) {
        values[1] = word;
      } else if (isAmong(word, "forwards backwards both")) {
        values[2] = word;
      } else if (isAmong(word, "reverse alternate alternate-reverse")) {
        values[3] = word;
      } else if (!parseTime(word) && !word.ends_with(')') &&
                 !isAmong(word,
                          "none normal running paused linear ease ease-in ease-out "
                          "ease-in-out step-start step-end")) {
        values[0] = word;
      }
    }
    for (size_t i = 0; i < parts.size(); ++i) {
      parts[i].value.append(parts[i].value.empty() ? "" : ",").append(values[i]);
    }
  }
  return parts;
}

}  // namespace

bool isShorthand(std::string_view name) {
  return isAmong(name, "font font-variant marker background animation -webkit-animation");
}

std::vector<Longhand> expandShorthand(std::string_view name, std::string_view value) {
  const std::string whole(value);
  if (name == "marker")
    return {{"marker-start", whole}, {"marker-mid", whole}, {"marker-end", whole}};
  // Each of these picks out its own keywords.
  if (name == "font-variant") {
    return {{"font-variant-caps", whole},
            {"font-variant-ligatures", whole},
            {"font-variant-numeric", whole},
            {"font-variant-east-asian", whole},
            {"font-variant-position", whole}};
  }
  const bool isGlobal = isAmong(value, "inherit initial unset revert");
  std::vector<Longhand> parts;
  if (name == "font") parts = expandFont(isGlobal ? "medium serif" : value);
  if (name == "background") parts = expandBackground(value);
  if (name.ends_with("animation")) parts = expandAnimation(value);
  if (isGlobal) {
    for (Longhand& part : parts) part.value = whole;
  }
  return parts;
}

}  // namespace offstage::renderer::svg
