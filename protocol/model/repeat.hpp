#pragma once

namespace offstage::protocol {

// What follows the end of an animation's keys, or of a model's clip.
enum class Repeat { None, Loop, PingPong };

}  // namespace offstage::protocol
