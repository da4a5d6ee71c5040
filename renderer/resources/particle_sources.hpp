#pragma once

#include <unordered_map>

#include "protocol/model/document.hpp"
#include "renderer/particles/particle_file.hpp"
#include "renderer/resources/images/image_sources.hpp"

namespace offstage::renderer {

// The particle files of one render, and their textures. Errors are blamed on the node's fields.
class ParticleSources {
 public:
  ParticleSources(const protocol::Document& document, ImageSources& images, const Limits& limits,
                  WorkMeter& work);

  protocol::Emitter emitterOf(const protocol::Particles& fields, Place place);
  // A soft dot if neither the node nor its file has one.
  const SourceImage& textureOf(const protocol::Particles& fields, Place place);

  // Whether the document has a `time` or `frames`.
  bool hasTime() const { return hasTime_; }
  WorkMeter& work() { return work_; }

 private:
  struct Opened {
    AssetPtr asset;
    ParticleFile file;
    const SourceImage* texture = nullptr;  // Null until it is needed.
  };

  Opened& open(std::string_view src);
  const SourceImage& textureIn(std::string_view src, const ParticleFile& file);
  const SourceImage& embeddedTexture(std::string_view base64);
  const SourceImage& softDot();

  ImageSources& images_;
  const Limits& limits_;
  WorkMeter& work_;
  bool hasTime_;
  std::unordered_map<std::string_view, Opened, SrcHash> files_;
  std::unordered_map<Digest, SourceImage, Digest::Hash> textures_;
};

}  // namespace offstage::renderer
