#include "renderer/drawables/common/shader_loading.hpp"

#include "protocol/model/effects.hpp"
#include "protocol/model/shader.hpp"
#include "renderer/drawables/common/source_warnings.hpp"

namespace offstage::renderer {

bool hasShader(const protocol::Drawable& drawable) {
  return drawable.filterAndMask && drawable.filterAndMask->shader;
}

ShaderPass loadShader(const protocol::Shader& shader, Resources& resources, WarningLog& warnings) {
  ShaderPass pass = resources.shaders.passOf(shader);
  for (size_t i = 0; i < shader.channels.size(); ++i) {
    if (const std::optional<protocol::Channel>& channel = shader.channels[i]) {
      warnOfSource(resources.images.find(channel->src), warnings, channel->place);
    } else if (pass.code->readsChannel[i + 1]) {
      warnings.add(
          WarningCode::MissingChannel,
          fmt::format(R"(the shader reads iChannel{}, and "channels" has no image for it)", i + 1),
          shader.place.member("channels"));
    }
  }
  return pass;
}

}  // namespace offstage::renderer
