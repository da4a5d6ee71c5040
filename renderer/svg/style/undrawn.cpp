#include "renderer/svg/style/undrawn.hpp"

#include "renderer/svg/css/colors.hpp"
#include "renderer/svg/css/numbers.hpp"
#include "renderer/svg/css/syntax.hpp"

namespace offstage::renderer::svg {
namespace {

constexpr std::pair<ActsOn, std::string_view> kUndrawnProperties[] = {
    {ActsOn::Anything, "all offset offset-path outline outline-style zoom content-visibility"},
    {ActsOn::Root,
     "padding padding-top padding-right padding-bottom padding-left padding-inline padding-block "
     "margin margin-top margin-left margin-inline margin-block top left inset clip "
     "border-top-left-radius border-top-right-radius border-bottom-left-radius "
     "border-bottom-right-radius"},
    {ActsOn::Box,
     "background-image border border-style border-top border-right border-bottom border-left "
     "border-top-style border-right-style border-bottom-style border-left-style border-inline "
     "border-block border-image box-shadow"},
    {ActsOn::Text,
     "font-size-adjust font-variation-settings font-variant-alternates "
     "font-palette font-synthesis font-synthesis-weight font-synthesis-style "
     "font-variant-emoji text-decoration-thickness text-underline-offset "
     "text-decoration-style text-combine-upright -webkit-text-security"},
    {ActsOn::MaskedElement, "mask-mode mask-composite"}};

}  // namespace

std::optional<ActsOn> targetOfUndrawn(std::string_view name) {
  for (const auto& [target, names] : kUndrawnProperties) {
    if (isAmong(name, names)) return target;
  }
  return {};
}

bool changesNothing(std::string_view name, std::string_view value) {
  const std::vector<std::string_view> words = wordsOf(value);
  const auto isZero = [](std::string_view word) { return parseLength(word) == 0; };
  if ((name.starts_with("border") && !name.ends_with("radius")) || name.starts_with("outline")) {
    const auto draws = [](std::string_view word) {
      return isAmong(word, "solid dotted dashed double groove ridge inset outset auto");
    };
    const auto isClear = [](std::string_view word) { return parseCssColor(word) == Color{}; };
    if (name != "border-image") {
      return std::ranges::none_of(words, draws) || std::ranges::any_of(words, isZero) ||
             (name.starts_with("outline") && std::ranges::any_of(words, isClear));
    }
  }
  if (name == "zoom" && parseNumber(value) == 1) return true;
  if (name == "all") return false;
  return isAmong(value, "none normal auto visible solid match-source add initial unset inherit") ||
         std::ranges::all_of(words,
                             [&](std::string_view word) { return word == "auto" || isZero(word); });
}

}  // namespace offstage::renderer::svg
