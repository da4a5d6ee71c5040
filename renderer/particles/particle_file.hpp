#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "protocol/model/drawable.hpp"
#include "protocol/model/emitter.hpp"

namespace offstage::renderer {

// A plist of cocos2d-x or Particle Designer.
struct ParticleFile {
  protocol::Emitter emitter;
  std::string textureFileName;
  std::string textureImageData;
  // Keys whose values are no numbers, with those values. Some editors leave such text in the keys
  // of the mode that is not used.
  std::vector<std::pair<std::string, std::string>> unreadable;
};

// Throws InvalidAsset or UnsupportedFormat.
ParticleFile readParticleFile(std::string_view text);

// The file's emitter with a node's fields in place of its own. Throws if a value that it needs is
// wrong.
protocol::Emitter emitterOf(const ParticleFile& file,
                            std::span<const protocol::Particles::Setting> settings);

// The image file in a `textureImageData`: base64 of it, or of it in gzip or zlib.
std::string unpackTexture(std::string_view base64, size_t mostBytes);

}  // namespace offstage::renderer
