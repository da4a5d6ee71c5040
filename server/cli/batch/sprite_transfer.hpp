#pragma once

#include "renderer/pack/sheet_builder.hpp"
#include "server/handlers/job.hpp"

namespace offstage {

// How sprites come back from a task. Both ends are this binary, so values cross as they lie in
// memory.
void appendSprite(NamedValues& parts, const LoadedSprite& sprite);
std::vector<LoadedSprite> spritesIn(const NamedValues& parts);

}  // namespace offstage
