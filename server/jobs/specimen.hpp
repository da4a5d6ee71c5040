#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "server/jobs/receipt.hpp"
#include "server/jobs/studio.hpp"

namespace offstage {

// One side of a comparison. From an image file, it has no stats, trace or warnings.
struct Specimen {
  RenderedFrame frame;
  std::optional<Receipt> receipt;
  bool animated = false;  // It is one frame of several.
};

// Tells JSON from an image by how it starts.
bool isDocument(std::string_view file);

Specimen decodeSpecimen(std::string_view file, const Limits& limits);

// Hands over each frame before making the next, for as long as `take` returns true.
void renderSpecimens(Studio& studio, const Document& document, AssetSource& assets,
                     const std::function<bool(Specimen)>& take);

// The first frame of a document's text.
Specimen renderSpecimen(Studio& studio, std::string_view text, AssetSource& assets);

}  // namespace offstage
