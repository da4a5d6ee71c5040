#include "renderer/text/fonts/faces/feature_tables.hpp"

#include <algorithm>

namespace offstage::renderer {
namespace {

constexpr size_t kMostFeatureSets = 32;

hb_blob_t* tableOfOriginal(hb_face_t* /*copy*/, hb_tag_t tag, void* original) {
  return hb_face_reference_table(static_cast<hb_face_t*>(original), tag);
}

}  // namespace

Digest digestOfFeatures(std::span<const FontFeature> features) {
  Digest digest;
  for (const auto& [tag, value] : features) digest = digestOf(digest, digestOfBytes(tag), value);
  return digest;
}

hb_face_t* FeatureTables::tablesFor(hb_face_t* original, std::span<const FontFeature> features) {
  const Digest set = digestOfFeatures(features);
  if (std::ranges::count(featureSets_, set) > 0) return tables_.get();
  if (!tables_ || featureSets_.size() == kMostFeatureSets) {
    tables_.reset(hb_face_create_for_tables(tableOfOriginal, original, nullptr));
    featureSets_.clear();
  }
  featureSets_.push_back(set);
  return tables_.get();
}

}  // namespace offstage::renderer
