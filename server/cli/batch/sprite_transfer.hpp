#pragma once

#include "renderer/pack/sheet_builder.hpp"
#include "server/handlers/job.hpp"

namespace offstage::server {

// How sprites come back from a task. Both ends are this binary, so values cross as they lie in
// memory.
void appendSprite(NamedValues& parts, const renderer::LoadedSprite& sprite);
std::vector<renderer::LoadedSprite> spritesIn(const NamedValues& parts);

}  // namespace offstage::server
