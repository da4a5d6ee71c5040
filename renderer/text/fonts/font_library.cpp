#include "renderer/text/fonts/font_library.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>

#include "protocol/base/blame.hpp"
#include "renderer/text/fonts/noto.hpp"

namespace offstage::renderer {
namespace {

int nearestWeight(const FontTraits& traits, int wanted) {
  return std::max(traits.minWeight, std::min(wanted, traits.maxWeight));
}

// CSS Fonts 4, section 5.2: light requests look lighter first and bold ones bolder, while those
// from 400 to 500 look up to 500, then lighter, then bolder.
int weightMismatch(int weight, int wanted) {
  constexpr int kNextChoice = 100'000;
  const int distance = std::abs(weight - wanted);
  if (wanted < 400) return distance + (weight > wanted ? kNextChoice : 0);
  if (weight < wanted) return distance + kNextChoice;
  return distance + (wanted <= 500 && weight > 500 ? 2 * kNextChoice : 0);
}

using FontMismatch = std::tuple<int, bool, int>;

FontMismatch mismatchOf(const FontTraits& traits, FontRequest request) {
  return {std::abs(traits.widthClass - FontTraits().widthClass),
          !(request.italic ? traits.italic : traits.upright),
          weightMismatch(nearestWeight(traits, request.weight), request.weight)};
}

const FontPtr& closestFont(const std::vector<FontPtr>& fonts, FontRequest request) {
  return *std::ranges::min_element(
      fonts, {}, [&](const FontPtr& font) { return mismatchOf(font->traits, request); });
}

// A collection may hold several families: the declared one if it is there, otherwise the first.
FontPtr declaredFont(const FontSet& file, const protocol::FontDeclaration& declaration,
                     FontRequest request) {
  if (file.fonts.size() == 1) return file.fonts.front();
  std::vector<FontPtr> members;
  for (const auto& key : {familyKey(declaration.family), familyKey(file.fonts.front()->family)}) {
    std::ranges::copy_if(file.fonts, std::back_inserter(members),
                         [&](const FontPtr& font) { return familyKey(font->family) == key; });
    if (!members.empty()) break;
  }
  if (declaration.style) request.italic = declaration.style == protocol::FontStyle::Italic;
  return closestFont(members, {declaration.weight.value_or(request.weight), request.italic});
}

FontTraits declaredTraits(FontTraits traits, const protocol::FontDeclaration& declaration) {
  traits.widthClass = FontTraits().widthClass;
  if (declaration.weight) traits.minWeight = traits.maxWeight = *declaration.weight;
  if (declaration.style) {
    traits.italic = declaration.style == protocol::FontStyle::Italic;
    traits.upright = !traits.italic;
  }
  return traits;
}

FontTraits traitsOfBitmapFont(const BitmapFont& font) {
  const int weight = font.bold ? 700 : 400;
  return {weight, weight, !font.italic, font.italic};
}

// A font's bytes are counted in its set, so the set must live as long as a face of the font does.
FontPtr holdingSet(const std::shared_ptr<const FontSet>& set, const FontPtr& font) {
  return {set, font.get()};
}

// Axes that the font lacks are left out, so that they do not make another face of it.
std::vector<hb_variation_t> axisValuesIn(const Font& font, const FontRequest& request) {
  std::vector<hb_variation_t> values;
  for (const auto& [name, value] : request.axes) {
    const hb_tag_t tag = hb_tag_from_string(name.data(), name.size());
    const auto axis = std::ranges::find(font.axes, tag, &hb_ot_var_axis_info_t::tag);
    if (axis == font.axes.end()) continue;
    const auto wanted = static_cast<float>(value.value_or(request.opticalSize));
    values.push_back({tag, std::max(axis->min_value, std::min(wanted, axis->max_value))});
  }
  return values;
}

struct FontCandidate {
  FontTraits traits;
  FontPtr font;  // One of these two is set.
  FacePtr bitmapFace;
};

}  // namespace

DocumentFont FontLibrary::open(const protocol::FontDeclaration& declaration, const AssetPtr& file,
                               const FindFontPage& findPage) {
  if (!isBitmapFont(file->bytes)) {
    read(file);
    return {declaration, file};
  }
  const auto font = bitmapFonts_.get(file->digest, [&] { return readBitmapFont(*file); });
  std::vector<BitmapFace::Page> pages;
  for (const BitmapFont::Page& page : font->pages) {
    pages.push_back(inContext(
        [&] { return fmt::format("page {} of the font {}", pages.size(), quote(file->name)); },
        [&] { return openPage(page, findPage); }));
  }
  return {declaration, file, std::make_shared<BitmapFace>(font, file->digest, std::move(pages))};
}

BitmapFace::Page FontLibrary::openPage(const BitmapFont::Page& page, const FindFontPage& findPage) {
  if (page.used.empty()) return {};
  const FontPage image = findPage(page.file);
  if (page.used.right > image.size.width || page.used.bottom > image.size.height) {
    throw Error(
        ErrorCode::InvalidAsset,
        fmt::format("{} is {} x {} px, but its glyphs reach to {} x {}", quote(page.file),
                    image.size.width, image.size.height, page.used.right, page.used.bottom));
  }
  return {image, pageKinds_.get(image.digest, [&] { return PageKind{isGreyPage(image)}; })->grey};
}

std::vector<FacePtr> FontLibrary::documentFaces(std::span<const DocumentFont> fonts,
                                                std::string_view family, FontRequest request) {
  const std::string key = familyKey(family);
  std::vector<FontCandidate> best;
  for (const DocumentFont& entry : fonts) {
    if (familyKey(entry.declaration.family) != key) continue;
    FontPtr font;
    if (!entry.bitmapFace) {
      const auto set = read(entry.file);
      font = holdingSet(set, declaredFont(*set, entry.declaration, request));
    }
    const FontTraits traits = declaredTraits(
        font ? font->traits : traitsOfBitmapFont(entry.bitmapFace->font()), entry.declaration);
    if (!best.empty()) {
      const auto order = mismatchOf(traits, request) <=> mismatchOf(best.front().traits, request);
      if (std::is_gt(order)) continue;
      if (std::is_lt(order)) best.clear();
    }
    best.push_back({traits, std::move(font), entry.bitmapFace});
  }
  std::vector<FacePtr> faces;
  faces.reserve(best.size());
  for (const auto& [traits, font, bitmapFace] : best) {
    faces.push_back(font ? faceOf(font, traits, request) : bitmapFace);
  }
  return faces;
}

FacePtr FontLibrary::installedFace(std::string_view family, FontRequest request) {
  const std::string key = familyKey(family);
  const auto set = openFamilies_.get(digestOfBytes(key), [&] { return openInstalled(key); });
  if (set->fonts.empty()) return nullptr;
  const FontPtr font = holdingSet(set, closestFont(set->fonts, request));
  return faceOf(font, font->traits, request);
}

std::shared_ptr<const FontSet> FontLibrary::read(const AssetPtr& file) {
  return documentFiles_.get(file->digest, [&] { return readFonts(freeType_, file); });
}

// Going straight to Noto's files saves starting fontconfig, and ignores any other copy of them.
FontSet FontLibrary::openInstalled(const std::string& key) {
  FontSet set = openFonts(freeType_, notoLocations(key));
  if (!set.fonts.empty()) return set;
  if (!installedFamilies_) installedFamilies_ = listInstalledFamilies();
  const auto family = installedFamilies_->find(key);
  if (family == installedFamilies_->end()) return {};
  return openFonts(freeType_, {family->second.begin(), family->second.end()});
}

FacePtr FontLibrary::faceOf(const FontPtr& font, const FontTraits& traits, FontRequest request) {
  constexpr int kBoldFrom = 600;
  const int weight = nearestWeight(traits, request.weight);
  const FaceVariation variation{.weight = weight,
                                .italic = traits.italic && (request.italic || !traits.upright),
                                .embolden = request.weight >= kBoldFrom && weight < kBoldFrom,
                                .skew = request.italic && !traits.italic,
                                .axes = axisValuesIn(*font, request)};
  return faces_.get(digestOfFace(*font, variation), [&] { return OpenTypeFace(font, variation); });
}

}  // namespace offstage::renderer
