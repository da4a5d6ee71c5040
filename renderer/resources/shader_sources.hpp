#pragma once

#include <memory>

#include "renderer/image/bitmap.hpp"
#include "renderer/support/lasting_cache.hpp"

namespace offstage::protocol {
struct Shader;
}  // namespace offstage::protocol

namespace offstage::renderer {

class ImageSources;
class WarningLog;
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

  void setTime(double time, double framesPerSecond) {
    time_ = time;
    framesPerSecond_ = framesPerSecond;
  }

  // A pass over a box of this size, which has no subtree yet.
  ShaderPass passOf(const protocol::Shader& shader, PixelSize size, WarningLog& warnings);

 private:
  std::shared_ptr<const ShaderCode> codeOf(const protocol::Shader& shader, std::string& fileName);
  ShaderChannel channelOf(const protocol::Shader& shader, size_t index, WarningLog& warnings);

  ShaderLibrary& library_;
  ImageSources& images_;
  WorkMeter& work_;
  double time_ = 0;
  double framesPerSecond_ = 60;
};

}  // namespace offstage::renderer
