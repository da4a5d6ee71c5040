#include "renderer/queue/shader_pass.hpp"

#include <algorithm>

namespace offstage::renderer {

void setUniform(ShaderPass& pass, std::string_view name, std::vector<double> numbers) {
  const std::vector<DeclaredUniform>& declared = pass.code->uniforms;
  const auto found = std::ranges::find(declared, name, &DeclaredUniform::name);
  if (found == declared.end()) return;
  numbers.resize(found->numbers());
  pass.uniforms[found - declared.begin()] = std::move(numbers);
}

Digest digestOfPass(const ShaderPass& pass, Digest ShaderChannel::* ofChannel) {
  Digest digest = digestOf(pass.code->digest, pass.opaque, sizeOf(pass.box));
  for (const std::vector<double>& numbers : pass.uniforms) {
    // As the device gets them. A double's last bit may depend on the processor.
    const bool whole = std::ranges::all_of(numbers, [](double x) { return x == std::trunc(x); });
    digest = digestOf(digest,
                      whole ? digestOfVector(numbers)
                            : digestOfVector(std::vector<float>(numbers.begin(), numbers.end())));
  }
  for (const ShaderChannel& channel : pass.channels) {
    digest = digestOf(digest, channel.*ofChannel, channel.nearest, channel.repeat);
  }
  return digest;
}

int64_t channelBytesOf(const ShaderPass& pass) {
  int64_t bytes = pass.code->readsChannel[0] ? 4 * sizeOf(pass.box).area() : 0;
  for (const ShaderChannel& channel : pass.channels) {
    // Mipmaps add a third.
    if (channel.pixels) bytes += static_cast<int64_t>(channel.pixels->byteSize()) * 4 / 3;
  }
  return bytes;
}

}  // namespace offstage::renderer
