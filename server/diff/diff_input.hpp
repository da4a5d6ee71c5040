#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "server/context/worker_context.hpp"
#include "server/diff/receipt.hpp"

namespace offstage::server {

// One side of a comparison. From an image file, it has no stats, trace or warnings.
struct DiffInput {
  renderer::RenderedFrame frame;
  std::optional<Receipt> receipt;
  bool animated = false;  // It is one frame of several.
  bool rendered = false;
};

// Tells JSON from an image by how it starts.
bool isDocument(std::string_view file);

DiffInput decodeDiffInput(std::string_view file, const Limits& limits);

// A render holds colours multiplied by their alpha, in 8 bits, which leaves a faint pixel fewer
// colours than a file has. These give a file's pixels the ones that drawing it would.
void roundAsDrawn(DiffInput& file);
void roundFileAgainstRender(DiffInput& first, DiffInput& second);

// Hands over each frame before making the next, for as long as `take` returns true.
void renderDiffInputs(WorkerContext& context, const protocol::DocumentSource& source,
                      renderer::AssetSource& assets, const std::function<bool(DiffInput)>& take);

// The first frame of a document's text.
DiffInput renderDiffInput(WorkerContext& context, std::string_view text,
                          renderer::AssetSource& assets);

}  // namespace offstage::server
