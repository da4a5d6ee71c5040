#include <fmt/core.h>

#include "protocol/base/error.hpp"
#include "protocol/base/scanner.hpp"
#include "protocol/gradients/gradient_text.hpp"
#include "protocol/gradients/gradient_words.hpp"

namespace offstage::protocol {
namespace {

// It stays legacy or modern, because that decides the gradient's colour space.
std::string mixColorWords(const CssColor& from, const CssColor& to, double part) {
  const bool legacy = from.legacy && to.legacy;
  const ColorSpace space = legacy ? ColorSpace::Srgb : ColorSpace::Oklab;
  const CssColor mixed = mixColors(convertColor(from, space), convertColor(to, space), part);
  const auto [a, b, c] = mixed.components;
  if (legacy) return fmt::format("rgb({} {} {} / {})", 255 * a, 255 * b, 255 * c, mixed.alpha);
  return fmt::format("oklab({} {} {} / {})", a, b, c, mixed.alpha);
}

// Also mixes the terms of a calc().
std::optional<std::string> mixNumberWords(Scanner from, Scanner to, double part) {
  std::string mixed;
  while (!from.atEnd() || !to.atEnd()) {
    const std::optional<double> first = from.takeNumber();
    const std::optional<double> second = to.takeNumber();
    if (first.has_value() != second.has_value()) return std::nullopt;
    if (first && second) {
      mixed += fmt::format("{}", std::lerp(*first, *second, part));
      // A bare 0 takes the other's unit.
      if (*first == 0 && from.atEnd()) return mixed.append(to.rest());
      if (*second == 0 && to.atEnd()) return mixed.append(from.rest());
      continue;
    }
    const std::string_view letter = from.rest().substr(0, 1);
    if (letter.empty() || !to.take(letter)) return std::nullopt;
    mixed += letter;
    from.skip(1);
  }
  return mixed;
}

std::optional<std::string> mixWord(const std::string& from, const std::string& to, double part) {
  if (from == to) return from;
  const std::optional<CssColor> first = parseColorInItsSpace(from);
  const std::optional<CssColor> second = parseColorInItsSpace(to);
  if (first && second) return mixColorWords(*first, *second, part);
  if (first || second || from.starts_with("xyz")) return std::nullopt;
  return mixNumberWords(Scanner(from), Scanner(to), part);
}

std::optional<std::string> mixWords(const GradientWords& from, const GradientWords& to,
                                    double part) {
  if (from.name != to.name || from.arguments.size() != to.arguments.size()) return std::nullopt;
  std::string mixed = from.name + '(';
  for (size_t i = 0; i < from.arguments.size(); ++i) {
    if (from.arguments[i].size() != to.arguments[i].size()) return std::nullopt;
    for (size_t j = 0; j < from.arguments[i].size(); ++j) {
      const std::optional<std::string> word =
          mixWord(from.arguments[i][j], to.arguments[i][j], part);
      if (!word) return std::nullopt;
      mixed += *word + ' ';
    }
    mixed.back() = i + 1 < from.arguments.size() ? ',' : ')';
  }
  return mixed;
}

}  // namespace

std::optional<std::string> mixGradients(std::string_view from, std::string_view to, double part) {
  if (!looksLikeGradient(from) || !looksLikeGradient(to)) return std::nullopt;
  try {
    std::optional<std::string> mixed = mixWords(splitGradient(from), splitGradient(to), part);
    if (mixed) parseGradient(*mixed);
    return mixed;
  } catch (const Error&) {
    // An overshoot can make a radius negative. A mistake in a key is reported when that is read.
    const double within = std::clamp(part, 0.0, 1.0);
    return within == part ? std::nullopt : mixGradients(from, to, within);
  }
}

}  // namespace offstage::protocol
