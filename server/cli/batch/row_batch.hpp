#pragma once

#include <memory>

#include "server/cli/batch/render_batch.hpp"

namespace offstage::server {

// A render for each row of --data. Throws for a mistake that all rows would share. `inputs` must
// outlive it.
std::unique_ptr<RenderBatch> makeRowBatch(const RenderInputs& inputs, const Limits& limits);

}  // namespace offstage::server
