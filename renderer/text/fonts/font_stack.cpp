#include "renderer/text/fonts/font_stack.hpp"

#include <unicode/uchar.h>

#include <algorithm>
#include <set>

#include "renderer/text/fonts/faces/clusters.hpp"
#include "renderer/text/fonts/noto.hpp"

namespace offstage::renderer {
namespace {

constexpr std::string_view kFindingFonts = "finding fonts";
constexpr double kWorkPerFamily = 100;
constexpr double kWorkPerVariedFace = 5000;
constexpr double kWorkPerFaceTried = 30;
constexpr double kWorkPerClusterShaped = 1000;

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

FontStack::FontStack(FontContext& context, const protocol::Span& span)
    : context_(context),
      request_{span.weight, span.fontStyle == protocol::FontStyle::Italic, span.axes,
               opticalSizeOf(span)},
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
  if (!request_.axes.empty()) context_.work.charge(kWorkPerVariedFace, kFindingFonts);
  return face ? context_.faces.emplace_back(std::move(face)).get() : nullptr;
}

bool FontStack::addDocumentFamily(std::string_view family, Faces& faces) {
  context_.work.charge(kWorkPerFamily * context_.documentFonts.size(), kFindingFonts);
  const size_t before = faces.size();
  for (FacePtr& face : context_.library.documentFaces(context_.documentFonts, family, request_)) {
    faces.push_back(keep(std::move(face)));
  }
  if (faces.size() > before + 1) {
    FileChooser& chooser =
        choosers_.emplace_back(Faces(faces.begin() + before, faces.end()), context_.work);
    for (size_t i = before; i < faces.size(); ++i) chooserOfFile_.emplace(faces[i], &chooser);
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

template <typename Test>
const Face* FontStack::findInPresentation(std::u16string_view cluster, UScriptCode script,
                                          std::string_view language, const Test& accepts) {
  const auto inColor = [&](const Face& face) { return accepts(face) && face.isColor(); };
  const auto inOutline = [&](const Face& face) { return accepts(face) && !face.isColor(); };

  const char32_t base = takeCodePoint(cluster);
  const Face* face = nullptr;
  const Presentation presentation = presentationOf(base, cluster);
  if (presentation == Presentation::Text) {
    face = findAny(base, script, language, inOutline);
  } else if (presentation != Presentation::Unspecified) {
    // As in browsers, a named family keeps a lone emoji even if it has no colour.
    face = presentation == Presentation::Emoji ? findNamed(inColor) : findNamed(accepts);
    if (face == nullptr) face = findInDocument(inColor);
    if (face == nullptr) face = findNoto(kEmojiFamily, accepts);
  }
  return face != nullptr ? face : findAny(base, script, language, accepts);
}

bool FontStack::covers(const Face& face, std::u16string_view cluster) {
  context_.work.charge(kWorkPerFaceTried * cluster.size(), kFindingFonts);
  return coverageOf(face, cluster) != ClusterCoverage::None;
}

bool FontStack::givesInk(const Face& face, std::u16string_view cluster, UScriptCode script) {
  context_.work.charge(kWorkPerClusterShaped * cluster.size(), kFindingFonts);
  std::vector<ShapedGlyph> glyphs;
  face.shape({.text = cluster,
              .end = static_cast<uint32_t>(cluster.size()),
              .script = uscript_getShortName(script)},
             glyphs);
  return std::ranges::any_of(glyphs, [&](const ShapedGlyph& glyph) {
    return !chargedInk(face, glyph.index, context_.work).bounds.empty();
  });
}

const Face& FontStack::faceFor(std::u16string_view cluster, UScriptCode script,
                               std::string_view language) {
  if (cluster.size() == 1 && primary().has(cluster.front())) return primary();
  const Face* face = findInPresentation(cluster, script, language,
                                        [&](const Face& next) { return covers(next, cluster); });
  std::u16string_view marks = cluster;
  const char32_t base = takeCodePoint(marks);
  if (face == nullptr && !marks.empty()) {
    face = findAny(base, script, language, [&](const Face& next) { return next.has(base); });
  }
  return face == nullptr ? primary() : *face;
}

const Face* FontStack::faceWithInkFor(std::u16string_view cluster, UScriptCode script,
                                      std::string_view language) {
  const auto [entry, added] =
      facesWithInk_.try_emplace({std::u16string(cluster), std::string(language)});
  if (added) {
    entry->second = findInPresentation(cluster, script, language, [&](const Face& face) {
      return covers(face, cluster) && givesInk(face, cluster, script);
    });
  }
  return entry->second;
}

FileChooser* FontStack::chooserOf(const Face& face) const {
  const auto found = chooserOfFile_.find(&face);
  return found == chooserOfFile_.end() ? nullptr : found->second;
}

}  // namespace offstage::renderer
