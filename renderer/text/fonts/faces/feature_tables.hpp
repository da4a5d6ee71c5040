#pragma once

#include <hb.h>

#include <span>
#include <vector>

#include "renderer/text/fonts/faces/face.hpp"
#include "renderer/text/fonts/faces/handle.hpp"

namespace offstage::renderer {

// HarfBuzz keeps a plan for each set of features for as long as the font's tables are open, and
// documents can name any number of sets. So text with features is shaped with a second opening of
// the tables, which is replaced when it has seen too many.
class FeatureTables {
 public:
  // Valid until the next call.
  hb_face_t* tablesFor(hb_face_t* original, std::span<const FontFeature> features);

 private:
  Handle<hb_face_t, hb_face_destroy> tables_;
  std::vector<Digest> featureSets_;
};

Digest digestOfFeatures(std::span<const FontFeature> features);

}  // namespace offstage::renderer
