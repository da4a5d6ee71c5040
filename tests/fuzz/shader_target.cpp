#include "renderer/shader/shader_code.hpp"
#include "tests/fuzz/targets.hpp"

namespace offstage {

void fuzzShader(std::string_view input) {
  ShaderCode code;
  if (refusalOf([&] { code = prepareShader(input); })) return;
  for (const DeclaredUniform& uniform : code.uniforms) {
    require(uniform.numbers() >= 1 && uniform.numbers() <= 5000, "a uniform has a size",
            uniform.name);
  }
  const std::string_view own =
      std::string_view(code.guarded).substr(code.guarded.find("#line 1\n") + 1);
  require(own.substr(own.find('#')).starts_with("#line "), "no directive of the user's is left",
          own);
}

}  // namespace offstage
