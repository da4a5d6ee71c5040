#pragma once

#include "renderer/queue/plan.hpp"

namespace offstage::renderer {

// Adds the plan's draw calls, with their commands, vertices and batch breaks, to `stats`.
void countDrawCalls(const Frame& frame, const Plan& plan, Stats& stats);

// Adds the targets that it draws on, and the textures that it reads.
void countTextures(const Frame& frame, const Plan& plan, Stats& stats);

// `batch` numbers the plan's first draw call.
void appendTrace(const Frame& frame, const Plan& plan, int batch, std::vector<TraceEntry>& trace);

}  // namespace offstage::renderer
