#pragma once

#include <string>
#include <string_view>

#include "renderer/text/fonts/faces/face.hpp"

// Whether a face has the characters of a cluster, in any canonically equivalent spelling.
namespace offstage::renderer {

// From worst to best.
enum class ClusterCoverage {
  None,
  InParts,   // A letter has to be put together from the face's accents.
  Composed,  // Only characters that shaping hides or derives are missing.
  Complete,
};

ClusterCoverage coverageOf(const Face& face, std::u16string_view cluster);

// A letter and its marks with as many of them composed as the face allows. Empty if the face has
// no such spelling.
std::u16string composedFor(const Face& face, std::u16string_view letter);

bool isHiddenByShaping(char32_t c);

// The characters of a cluster that need a glyph and have none in the face.
std::u32string missingFrom(const Face& face, std::u16string_view cluster);

}  // namespace offstage::renderer
