#include "renderer/pack/sheet/frame_names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <utility>

#include "protocol/base/scanner.hpp"
#include "protocol/base/spelling.hpp"

namespace offstage::renderer {
namespace {

constexpr std::string_view kDigits = "0123456789";

// Removes a run of digits from the front, and returns it without its leading zeros.
std::string_view takeDigits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of(kDigits));
  text.remove_prefix(digits.size());
  return digits.substr(std::min(digits.find_first_not_of('0'), digits.size()));
}

std::strong_ordering compareNaturally(std::string_view a, std::string_view b) {
  while (!a.empty() && !b.empty()) {
    if (isDigit(a[0]) && isDigit(b[0])) {
      const std::string_view first = takeDigits(a);
      const std::string_view second = takeDigits(b);
      if (first != second)
        return std::pair(first.size(), first) <=> std::pair(second.size(), second);
    } else if (a[0] == b[0]) {
      a.remove_prefix(1);
      b.remove_prefix(1);
    } else {
      break;
    }
  }
  return a <=> b;
}

std::string_view withoutEnding(std::string_view text, std::string_view letters) {
  return text.substr(0, text.find_last_not_of(letters) + 1);
}

// Removes an ending such as "@2x", and returns it.
std::string_view takeDensity(std::string_view& name) {
  if (!name.ends_with('x')) return {};
  const std::string_view rest = withoutEnding(name.substr(0, name.size() - 1), ".0123456789");
  if (!rest.ends_with('@')) return {};
  return std::exchange(name, rest.substr(0, rest.size() - 1)).substr(rest.size() - 1);
}

}  // namespace

bool naturallyBefore(std::string_view a, std::string_view b) {
  const std::strong_ordering order = compareNaturally(a, b);
  return order == std::strong_ordering::equal ? a < b : order == std::strong_ordering::less;
}

std::optional<NumberedName> splitNumberedName(std::string_view name) {
  constexpr size_t kMostDigits = 7;  // A longer number is a date or an id.
  if (kindOfImageFile(name) != ImageFileKind::None) name = name.substr(0, name.rfind('.'));
  const std::string_view density = takeDensity(name);
  if (name.ends_with(')')) name.remove_suffix(1);
  const std::string_view stem = withoutEnding(name, kDigits);
  const std::string digits(name.substr(stem.size()));
  if (digits.empty() || digits.size() > kMostDigits) return std::nullopt;
  const bool isSize = stem.size() > 1 && stem.back() == 'x' && isDigit(stem.end()[-2]);
  if (isSize) return std::nullopt;
  return NumberedName{std::string(withoutEnding(stem, "_-. (/")).append(density),
                      std::stoi(digits)};
}

std::string numberedName(std::string_view stem, size_t number) {
  return fmt::format("{}_{:04}", stem, number);
}

ImageFileKind kindOfImageFile(std::string_view name) {
  const std::string extension = toLowerAscii(name.substr(std::min(name.rfind('.'), name.size())));
  constexpr std::array kOfSprites{".png", ".jpg", ".jpeg", ".webp", ".gif", ".svg"};
  constexpr std::array kOfOriginals{".avif", ".bmp", ".heic", ".heif", ".tif", ".tiff"};
  if (extension == ".aseprite" || extension == ".ase") return ImageFileKind::Aseprite;
  if (std::ranges::count(kOfSprites, extension) > 0) return ImageFileKind::Sprite;
  return std::ranges::count(kOfOriginals, extension) > 0 ? ImageFileKind::Original
                                                         : ImageFileKind::None;
}

}  // namespace offstage::renderer
