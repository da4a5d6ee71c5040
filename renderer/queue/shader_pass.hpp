#pragma once

#include "protocol/base/blame.hpp"
#include "renderer/image/bitmap.hpp"
#include "renderer/queue/frame.hpp"
#include "renderer/shader/shader_code.hpp"

namespace offstage::renderer {

struct ShaderChannel {
  std::shared_ptr<const StraightImage> pixels;  // From the bottom row. Null if there is no image.
  Digest content;                               // Stands for the pixels.
  Digest subject;                               // The same on every machine.
  bool nearest = false;
  bool repeat = false;
};

// One run of a custom shader. The texture that it paints has the space of its fragCoord: the box's
// pixels, with y up.
struct ShaderPass {
  CommandId command{};   // Stands for it in the stats and the trace. It has no patches.
  Place place;           // Of its `code` or `src`.
  std::string fileName;  // Empty for `code`.
  std::shared_ptr<const ShaderCode> code;
  // The numbers for each of the code's uniforms. One with none keeps the value that the code gives.
  std::vector<std::vector<double>> uniforms;
  bool opaque = false;
  std::array<ShaderChannel, kChannelCount - 1> channels;
  // iChannel0 is this part of this painting, and is transparent where the painting does not reach.
  PixelRect box;
  TextureId subtree = kNoTexture;
};

// Null unless a shader paints it.
inline const ShaderPass* shaderOf(const Texture& texture) {
  const auto* painting = std::get_if<Painting>(&texture.content);
  return painting != nullptr ? painting->shader.get() : nullptr;
}

// Gives one of Shadertoy's uniforms, if the code has it, as many of these numbers as it takes.
void setUniform(ShaderPass& pass, std::string_view name, std::vector<double> numbers);

// Of all that decides its pixels, but the subtree. `ofChannel` picks the digest of an image.
Digest digestOfPass(const ShaderPass& pass, Digest ShaderChannel::* ofChannel);

// Of the copies of its channels that a device holds while it runs.
int64_t channelBytesOf(const ShaderPass& pass);

// Says which shader an error from `action` is about.
template <typename Action>
decltype(auto) blameShader(const ShaderPass& pass, Action&& action) {
  const auto name = [&] {
    return pass.fileName.empty() ? "shader" : "shader " + quote(pass.fileName);
  };
  return blame(pass.place, [&]() -> decltype(auto) { return inContext(name, action); });
}

}  // namespace offstage::renderer
