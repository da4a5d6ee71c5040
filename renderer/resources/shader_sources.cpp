#include "renderer/resources/shader_sources.hpp"

namespace offstage::renderer {

struct ShaderLibrary::Caches {};

ShaderLibrary::ShaderLibrary(const Limits& ceilings, const CacheBudget& /*budget*/)
    : limits(ceilings) {}

ShaderLibrary::~ShaderLibrary() = default;

}  // namespace offstage::renderer
