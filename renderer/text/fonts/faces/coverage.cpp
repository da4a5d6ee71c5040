#include "renderer/text/fonts/faces/coverage.hpp"

#include <unicode/uchar.h>
#include <unicode/unorm2.h>

#include <array>

#include "renderer/text/fonts/faces/clusters.hpp"

namespace offstage::renderer {
namespace {

// No letter takes in more marks than this.
constexpr size_t kMostComposedMarks = 3;

// The shaper derives every other kind of space from U+0020.
bool canShow(const Face& face, char32_t c) {
  return face.has(c) || isHiddenByShaping(c) ||
         (u_charType(c) == U_SPACE_SEPARATOR && c != U'\u3000' && face.has(U' '));
}

bool showsAll(const Face& face, std::u16string_view characters) {
  while (!characters.empty()) {
    if (!canShow(face, takeCodePoint(characters))) return false;
  }
  return true;
}

// Joiners and tags count, since an emoji sequence needs them. Selectors are mapped elsewhere.
bool hasAll(const Face& face, std::u16string_view characters) {
  while (!characters.empty()) {
    const char32_t c = takeCodePoint(characters);
    if (!face.has(c) && u_hasBinaryProperty(c, UCHAR_VARIATION_SELECTOR) == 0) return false;
  }
  return true;
}

// Unchanged if it is too long to be an ordinary letter.
std::u16string normalized(std::u16string_view characters, UNormalization2Mode mode) {
  std::array<char16_t, 32> result{};
  UErrorCode status = U_ZERO_ERROR;
  const UNormalizer2* form =
      mode == UNORM2_COMPOSE ? unorm2_getNFCInstance(&status) : unorm2_getNFDInstance(&status);
  const size_t length = unorm2_normalize(form, characters.data(), characters.size(), result.data(),
                                         result.size(), &status);
  return U_SUCCESS(status) != 0 ? std::u16string(result.data(), length)
                                : std::u16string(characters);
}

}  // namespace

std::u16string composedFor(const Face& face, std::u16string_view letter) {
  if (std::u16string whole = normalized(letter, UNORM2_COMPOSE); showsAll(face, whole))
    return whole;
  const std::u16string parts = normalized(letter, UNORM2_DECOMPOSE);
  for (size_t taken = std::min(parts.size(), 1 + kMostComposedMarks); taken > 0; --taken) {
    std::u16string spelling = normalized({parts.data(), taken}, UNORM2_COMPOSE);
    spelling.append(parts, taken);
    if (showsAll(face, spelling)) return spelling;
  }
  return {};
}

ClusterCoverage coverageOf(const Face& face, std::u16string_view cluster) {
  std::u16string_view marks = cluster;
  const char32_t base = takeCodePoint(marks);
  const std::u16string composed =
      marks.empty() ? std::u16string(cluster) : normalized(cluster, UNORM2_COMPOSE);
  if (isHiddenByShaping(base) && marks.empty()) return ClusterCoverage::Complete;
  if (showsAll(face, composed)) {
    return hasAll(face, composed) ? ClusterCoverage::Complete : ClusterCoverage::Composed;
  }
  const bool inParts = showsAll(face, cluster) || (face.buildsLetters() && u_isalpha(base) != 0 &&
                                                   !composedFor(face, cluster).empty());
  return inParts ? ClusterCoverage::InParts : ClusterCoverage::None;
}

bool isHiddenByShaping(char32_t c) {
  // HarfBuzz keeps the Hangul fillers, the shorthand controls and one Mongolian selector.
  constexpr std::u32string_view kKept =
      U"\u115F\u1160\u3164\uFFA0\U0001BCA0\U0001BCA1\U0001BCA2\U0001BCA3\u180F";
  return u_hasBinaryProperty(c, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0 &&
         kKept.find(c) == kKept.npos;
}

std::u32string missingFrom(const Face& face, std::u16string_view cluster) {
  std::u32string missing;
  while (!cluster.empty()) {
    if (const char32_t c = takeCodePoint(cluster); !canShow(face, c)) missing += c;
  }
  return missing;
}

}  // namespace offstage::renderer
