#pragma once

#include <memory>
#include <string_view>
#include <unordered_map>

#include "renderer/image/bitmap.hpp"
#include "renderer/support/lasting_cache.hpp"

namespace offstage::protocol {
struct Channel;
struct Shader;
}  // namespace offstage::protocol

namespace offstage::renderer {

class ImageSources;
class WorkMeter;
struct ShaderChannel;
struct ShaderCode;
struct ShaderPass;

// What is kept of custom shaders from one render to the next, apart from the device's programs.
struct ShaderLibrary {
  ShaderLibrary(const Limits& ceilings, const CacheBudget& budget);
  ~ShaderLibrary();

  struct Caches;
  const Limits& limits;
  std::unique_ptr<Caches> caches;
  bool allowed = true;
};

// The custom shaders of one render, with their uniforms and channels.
class ShaderSources {
 public:
  ShaderSources(ShaderLibrary& library, ImageSources& images, WorkMeter& work)
      : library_(library), images_(images), work_(work) {}

  void startFrame(double time, double framesPerSecond);

  // A pass that has no box or subtree yet. Throws ShaderForbidden if none is allowed.
  ShaderPass passOf(const protocol::Shader& shader);

 private:
  std::shared_ptr<const ShaderCode> codeOf(std::string_view source);
  ShaderChannel channelOf(const protocol::Channel& channel);
  void setUniforms(const protocol::Shader& shader, ShaderPass& pass);

  ShaderLibrary& library_;
  ImageSources& images_;
  WorkMeter& work_;
  std::unordered_map<Digest, std::shared_ptr<const ShaderCode>, Digest::Hash> code_;
  // Those of this frame.
  std::unordered_map<Digest, std::shared_ptr<const StraightImage>, Digest::Hash> channels_;
  int64_t channelBytes_ = 0;
  double time_ = 0;
  double framesPerSecond_ = 60;
};

}  // namespace offstage::renderer
