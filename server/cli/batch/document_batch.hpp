#pragma once

#include <memory>

#include "server/cli/batch/render_batch.hpp"

namespace offstage::server {

// A render for each document. Throws for a mistake in -o. `inputs` must outlive it.
std::unique_ptr<RenderBatch> makeDocumentBatch(const RenderInputs& inputs);

}  // namespace offstage::server
