#include "renderer/text/font_stack.hpp"

#include <unicode/uchar.h>
#include <unicode/unorm2.h>

#include <algorithm>
#include <array>
#include <set>

#include "renderer/text/clusters.hpp"
#include "renderer/text/noto.hpp"

namespace offstage::renderer {
namespace {

constexpr std::string_view kFindingFonts = "finding fonts";
constexpr double kWorkPerFamily = 100;
constexpr double kWorkPerFaceTried = 10;

// The shaper derives every other kind of space from U+0020.
bool canShow(const Face& face, char32_t c) {
  return face.has(c) || isHiddenByShaping(c) ||
         (u_charType(c) == U_SPACE_SEPARATOR && c != U'\u3000' && face.has(U' '));
}

// Shaping composes a letter with its accents where the face has only the composed form.
bool coversCluster(const Face& face, std::u16string_view cluster) {
  if (missingFrom(face, cluster).empty()) return true;
  if (cluster.size() == 1) return false;
  std::array<char16_t, 8> composed{};
  UErrorCode status = U_ZERO_ERROR;
  const size_t length = unorm2_normalize(unorm2_getNFCInstance(&status), cluster.data(),
                                         cluster.size(), composed.data(), composed.size(), &status);
  return U_SUCCESS(status) != 0 && missingFrom(face, {composed.data(), length}).empty();
}

enum class Presentation { Unspecified, Text, EmojiByDefault, Emoji };

Presentation presentationOf(char32_t base, std::u16string_view rest) {
  if (u_hasBinaryProperty(base, UCHAR_EMOJI) == 0) return Presentation::Unspecified;
  const bool byDefault = u_hasBinaryProperty(base, UCHAR_EMOJI_PRESENTATION) != 0;
  if (rest.empty()) return byDefault ? Presentation::EmojiByDefault : Presentation::Unspecified;
  const char32_t next = takeCodePoint(rest);
  if (next == U'\uFE0E') return Presentation::Text;
  const bool sequence = next == U'\uFE0F' || next == U'\u20E3' ||
                        (next == U'\u200D' && !rest.empty()) ||
                        u_hasBinaryProperty(next, UCHAR_EMOJI_MODIFIER) != 0;
  return byDefault || sequence ? Presentation::Emoji : Presentation::Unspecified;
}

}  // namespace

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

FontStack::FontStack(FontContext& context, const protocol::Span& span)
    : context_(context),
      request_{span.weight, span.fontStyle == protocol::FontStyle::Italic},
      unopenedFamilies_(span.families) {
  while (named_.empty() && !unopenedFamilies_.empty()) {
    const std::string_view family = unopenedFamilies_.front();
    unopenedFamilies_ = unopenedFamilies_.subspan(1);
    if (!addFamily(family)) context.unknownFamilies.push_back(family);
  }
  if (named_.empty() && !addFamily(kDefaultFamily)) {
    throw Error(ErrorCode::DeviceUnavailable,
                "the default font, Noto Sans, is not installed; install the package "
                "fonts-noto-core");
  }
}

const Face* FontStack::keep(FacePtr face) {
  return face ? context_.faces.emplace_back(std::move(face)).get() : nullptr;
}

bool FontStack::addDocumentFamily(std::string_view family, Faces& faces) {
  context_.work.charge(kWorkPerFamily * context_.documentFonts.size(), kFindingFonts);
  const size_t before = faces.size();
  for (FacePtr& face : context_.library.documentFaces(context_.documentFonts, family, request_)) {
    faces.push_back(keep(std::move(face)));
  }
  return faces.size() > before;
}

bool FontStack::addFamily(std::string_view family) {
  context_.work.charge(kWorkPerFamily + family.size(), kFindingFonts);
  if (addDocumentFamily(family, named_)) return true;
  const std::string_view resolved = resolveGenericFamily(family);
  if (resolved != family) return addFamily(resolved);
  const Face* face = keep(context_.library.installedFace(family, request_));
  if (face != nullptr) named_.push_back(face);
  return face != nullptr;
}

template <typename Test>
const Face* FontStack::findNamed(const Test& accepts) {
  for (size_t i = 0;; ++i) {
    while (i == named_.size()) {
      if (unopenedFamilies_.empty()) return nullptr;
      addFamily(unopenedFamilies_.front());
      unopenedFamilies_ = unopenedFamilies_.subspan(1);
    }
    if (accepts(*named_[i])) return named_[i];
  }
}

template <typename Test>
const Face* FontStack::findInDocument(const Test& accepts) {
  if (!document_) {
    document_.emplace();
    std::set<std::string> seen;
    for (const DocumentFont& font : context_.documentFonts) {
      const std::string_view family = font.declaration.family;
      if (seen.insert(familyKey(family)).second) addDocumentFamily(family, *document_);
    }
  }
  const auto found =
      std::ranges::find_if(*document_, [&](const Face* face) { return accepts(*face); });
  return found == document_->end() ? nullptr : *found;
}

template <typename Test>
const Face* FontStack::findNoto(std::string_view family, const Test& accepts) {
  if (family.empty()) return nullptr;
  const auto [entry, added] = noto_.try_emplace(family);
  if (added) entry->second = keep(context_.library.installedFace(family, request_));
  return entry->second != nullptr && accepts(*entry->second) ? entry->second : nullptr;
}

template <typename Test>
const Face* FontStack::findAny(char32_t base, UScriptCode script, std::string_view language,
                               const Test& accepts) {
  if (const Face* face = findNamed(accepts)) return face;
  if (const Face* face = findInDocument(accepts)) return face;
  if (const Face* face = findNoto(notoFamilyFor(script, language), accepts)) return face;
  if (const Face* face = findNoto(kDefaultFamily, accepts)) return face;
  for (const std::string_view family : notoFallbacksFor(base, language)) {
    if (const Face* face = findNoto(family, accepts)) return face;
  }
  return findNoto(kEmojiFamily, accepts);
}

const Face& FontStack::faceFor(std::u16string_view cluster, UScriptCode script,
                               std::string_view language) {
  if (cluster.size() == 1 && primary().has(cluster.front())) return primary();

  std::u16string_view rest = cluster;
  const char32_t base = takeCodePoint(rest);
  const auto covers = [&](const Face& face) {
    context_.work.charge(kWorkPerFaceTried * cluster.size(), kFindingFonts);
    return coversCluster(face, cluster);
  };
  const auto inColor = [&](const Face& face) { return covers(face) && face.isColor(); };
  const auto inOutline = [&](const Face& face) { return covers(face) && !face.isColor(); };
  const auto hasBase = [&](const Face& face) { return face.has(base); };

  const Face* face = nullptr;
  const Presentation presentation = presentationOf(base, rest);
  if (presentation == Presentation::Text) {
    face = findAny(base, script, language, inOutline);
  } else if (presentation != Presentation::Unspecified) {
    // As in browsers, a named family keeps a lone emoji even if it has no colour.
    face = presentation == Presentation::Emoji ? findNamed(inColor) : findNamed(covers);
    if (face == nullptr) face = findInDocument(inColor);
    if (face == nullptr) face = findNoto(kEmojiFamily, covers);
  }
  if (face == nullptr) face = findAny(base, script, language, covers);
  if (face == nullptr && !rest.empty()) face = findAny(base, script, language, hasBase);
  return face == nullptr ? primary() : *face;
}

}  // namespace offstage::renderer
