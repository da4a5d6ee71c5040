#include "renderer/shader/glsl_type.hpp"

#include <tuple>

namespace offstage::renderer {

std::optional<GlslType> GlslType::named(std::string_view name) {
  using enum Scalar;
  const auto isSide = [](char c) { return c >= '2' && c <= '4'; };
  for (const auto& [scalar, single, vector] : {std::tuple{Float, "float", "vec"},
                                               {Int, "int", "ivec"},
                                               {Uint, "uint", "uvec"},
                                               {Bool, "bool", "bvec"}}) {
    if (name == single) return GlslType{scalar};
    if (!name.empty() && isSide(name.back()) && name.substr(0, name.size() - 1) == vector) {
      return GlslType{scalar, name.back() - '0'};
    }
  }
  const bool isMatrix = name.starts_with("mat") &&
                        (name.size() == 4 || (name.size() == 6 && name[4] == 'x')) &&
                        isSide(name[3]) && isSide(name.back());
  if (!isMatrix) return std::nullopt;
  return GlslType{Float, name.back() - '0', name[3] - '0'};
}

}  // namespace offstage::renderer
