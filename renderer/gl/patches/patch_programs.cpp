#include "renderer/gl/patches/patch_programs.hpp"

#include <fmt/core.h>

#include <array>

#include "renderer/gl/base/programs.hpp"

namespace offstage::renderer {
namespace {

constexpr std::string_view kPatchVertex =
#include "patch.vert.inc"
    ;
constexpr std::string_view kPatchInputs =
#include "patch_inputs.glsl.inc"
    ;
constexpr std::string_view kPatchFragment =
#include "patch.frag.inc"
    ;
constexpr std::string_view kBlendModes =
#include "blend.glsl.inc"
    ;

using ChoiceNames = std::initializer_list<std::string_view>;

// Calls `visit` for each value of a choice that the shader asks about, with its name there, the
// values that the shader is compiled for, that value, and the call's.
template <typename Visit>
void forEachChoice(const PatchShader& shader, const DrawCall& call, Visit&& visit) {
  // The names are those of the values from 0.
  const auto choice = [&]<typename Value>(AnyOf<Value> known, Value chosen, ChoiceNames names) {
    int number = 0;
    for (const std::string_view name : names) {
      const auto value = static_cast<Value>(number++);
      if (!name.empty()) visit(name, known, value, chosen);
    }
  };
  const Program& program = call.program;
  choice(shader.fill, program.fill,
         {"FILL_SOLID", "", "FILL_RADIAL", "FILL_CONIC", "FILL_CORNERS"});
  choice(shader.ramp, program.ramp, {"", "RAMP"});
  choice(shader.filter, program.filter, {"FILTER_NONE", "FILTER_NEAREST"});
  choice(shader.repeat, program.repeat, {"", "REPEAT"});
  choice(shader.channels, program.channels,
         {"CHANNELS_COLOR", "", "CHANNELS_THRESHOLD", "CHANNELS_LUMINANCE"});
  choice(shader.matrices, program.matrices, {"MATRICES_0", "MATRICES_1", "MATRICES_2"});
  choice(
      shader.coverage, program.coverage,
      {"COVERAGE_FULL", "COVERAGE_MASK", "", "COVERAGE_RING", "COVERAGE_EDGES", "COVERAGE_FADE"});
  choice(shader.clipped, program.clipped, {"", "CLIPPED"});
  choice(shader.mix, program.mix,
         {"MIX_NORMAL", "", "", "MIX_MULTIPLY", "MIX_OVERLAY", "MIX_DARKEN", "MIX_LIGHTEN",
          "MIX_COLOR_DODGE", "MIX_COLOR_BURN", "MIX_HARD_LIGHT", "MIX_SOFT_LIGHT", "MIX_DIFFERENCE",
          "MIX_EXCLUSION", "MIX_HUE", "MIX_SATURATION", "MIX_COLOR", "MIX_LUMINOSITY"});
  // Only a general shader asks about these.
  choice(AnyOf<Compositing>::upTo(Compositing::Erase), call.state.compositing,
         {"", "COMPOSITING_ADD", "COMPOSITING_SCREEN", "COMPOSITING_ERASE"});
  choice(AnyOf<bool>{false, true}, call.blending, {"", "BLENDING"});
}

std::string choiceDefines(const PatchShader& shader) {
  std::string text;
  int bit = 0;
  forEachChoice(shader, {}, [&](std::string_view name, auto known, auto value, auto /*chosen*/) {
    text += known.has(value) && !known.isOnly(value)
                ? fmt::format("#define {} IS_CHOSEN({})\n", name, bit)
                : fmt::format("#define {} {}\n", name, known.has(value));
    ++bit;
  });
  return text;
}

std::string layoutDefines(const Program& layout, bool interpolated) {
  const int firstImage = 1 + layout.fillConstants();
  return fmt::format(
      "#define CONSTANT {}\n#define CONSTANTS {}\n#define FIRST_IMAGE_CONSTANT {}\n"
      "#define FIRST_COVERAGE_CONSTANT {}\n",
      interpolated ? "noperspective" : "flat", layout.constants(), firstImage,
      firstImage + layout.imageConstants());
}

}  // namespace

PatchProgram linkPatchProgram(PatchShader shader, bool forLlvmpipe) {
  // Only llvmpipe is known to interpolate a constant exactly, and only it gains by that.
  if (!forLlvmpipe) shader.interpolated = shader.exactTexels = false;
  std::string defines = layoutDefines(shader.layout(), shader.interpolated) + choiceDefines(shader);
  if (shader.general) defines += "#define GENERAL\n";
  if (shader.filter.has(Filter::Blur)) defines += "#define BLURS\n";
  if (!shader.mix.isOnly(protocol::Blend::Normal)) defines += "#define READS_BACKDROP\n";
  if (shader.interpolated || !forLlvmpipe) defines += "#define UNIFORMS\n";
  if (shader.exactTexels) defines += "#define EXACT_TEXELS\n";
  if (shader.plain) defines += "#define PLAIN\n";

  GlObject object =
      linkProgram(defines, {kPatchVertex}, {kPatchInputs, kBlendModes, kPatchFragment});
  const GLuint name = object.name();
  useWithSamplers(name, {"uRamp", "uImage", "uMask", "uClip", "uBackdrop"});
  return {std::move(object),
          glGetUniformLocation(name, "uTarget"),
          glGetUniformLocation(name, "uOrigin"),
          glGetUniformLocation(name, "uClipOrigin"),
          glGetUniformLocation(name, "uChoices"),
          glGetUniformLocation(name, "uMatrices")};
}

void setChoices(const PatchProgram& program, const DrawCall& call) {
  if (program.choices < 0) return;
  std::array<GLuint, 2> words{};
  int bit = 0;
  forEachChoice({}, call, [&](std::string_view /*name*/, auto /*known*/, auto value, auto chosen) {
    if (value == chosen) words.at(bit / 32) |= GLuint{1} << bit % 32;
    ++bit;
  });
  glUniform2uiv(program.choices, 1, words.data());
}

}  // namespace offstage::renderer
