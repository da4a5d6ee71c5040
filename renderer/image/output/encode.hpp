#pragma once

#include <memory>
#include <string>

#include "protocol/model/output.hpp"
#include "renderer/image/codecs/encoder.hpp"

namespace offstage::renderer {

std::unique_ptr<Encoder> encoderFor(const protocol::Output& output);

// In WorkMeter units.
double encodingWorkPerPixel(const protocol::Output& output);

// These two ignore `maxBytes` and charge no work: see output_encoder.hpp.
std::string encodeImage(const StraightImage& image, const protocol::Output& output);
// The format must be one that animates.
std::unique_ptr<AnimationEncoder> makeAnimationEncoder(const protocol::Output& output,
                                                       const protocol::Frames& frames);

}  // namespace offstage::renderer
