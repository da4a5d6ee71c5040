#pragma once

#include "protocol/base/error.hpp"
#include "protocol/base/place.hpp"
#include "protocol/sheet/sheet_job.hpp"

namespace offstage::server {

// The sprite's entry in its job. A file given to `offstage pack` has none.
Place placeOf(const protocol::SpriteSource& source);

// Each names the sprite, and points into the job. A place in another file goes into the message.
void attributeToSprite(const protocol::SpriteSource& source, Error& error);
void attributeToSprite(const protocol::SpriteSource& source, Warning& warning);

}  // namespace offstage::server
