#include "renderer/gl/patches/patch_programs.hpp"

#include <fmt/core.h>

namespace offstage::renderer {
namespace {

constexpr std::string_view kPatchVertex =
#include "patch.vert.inc"
    ;
constexpr std::string_view kPatchFragment =
#include "patch.frag.inc"
    ;
constexpr std::string_view kBlendModes =
#include "blend.glsl.inc"
    ;

using ChoiceNames = std::initializer_list<std::string_view>;

// Calls `visit` with the number of each thing that a call chooses, and the shader's names for the
// numbers from 0. The shader never asks about an empty name.
template <typename Visit>
void forEachChoice(const DrawCall& call, Visit&& visit) {
  const auto choice = [&](auto value, ChoiceNames names) { visit(static_cast<int>(value), names); };
  const Program& program = call.program;
  choice(program.fill, {"FILL_SOLID", "", "FILL_RADIAL", "FILL_CONIC", "FILL_CORNERS"});
  choice(program.ramp, {"", "RAMP"});
  choice(program.filter, {"FILTER_NONE", "FILTER_NEAREST"});
  choice(program.repeat, {"", "REPEAT"});
  choice(program.channels, {"CHANNELS_COLOR", "", "CHANNELS_THRESHOLD", "CHANNELS_LUMINANCE"});
  choice(program.matrices, {"MATRICES_0", "MATRICES_1", "MATRICES_2"});
  choice(program.coverage, {"COVERAGE_FULL", "COVERAGE_MASK", "", "COVERAGE_RING", "COVERAGE_EDGES",
                            "COVERAGE_FADE"});
  choice(program.clipped, {"", "CLIPPED"});
  choice(program.mix,
         {"MIX_NORMAL", "", "", "MIX_MULTIPLY", "MIX_OVERLAY", "MIX_DARKEN", "MIX_LIGHTEN",
          "MIX_COLOR_DODGE", "MIX_COLOR_BURN", "MIX_HARD_LIGHT", "MIX_SOFT_LIGHT", "MIX_DIFFERENCE",
          "MIX_EXCLUSION", "MIX_HUE", "MIX_SATURATION", "MIX_COLOR", "MIX_LUMINOSITY"});
  choice(call.state.compositing,
         {"", "COMPOSITING_ADD", "COMPOSITING_SCREEN", "COMPOSITING_ERASE"});
  choice(call.blending, {"", "BLENDING"});
}

// `test` gives the GLSL for whether the choice at an index, which is `value`, is `number`.
template <typename Test>
std::string choiceDefines(const Program& program, Test&& test) {
  std::string text;
  int index = 0;
  forEachChoice({.program = program}, [&](int value, ChoiceNames names) {
    int number = 0;
    for (const std::string_view name : names) {
      if (!name.empty()) text += fmt::format("#define {} {}\n", name, test(index, value, number));
      ++number;
    }
    ++index;
  });
  return text;
}

std::vector<GLint> choicesOf(const DrawCall& call) {
  std::vector<GLint> values;
  forEachChoice(call, [&](int value, ChoiceNames /*names*/) { values.push_back(value); });
  return values;
}

std::string layoutDefines(const Program& program) {
  const int firstImage = 1 + program.fillConstants();
  return fmt::format(
      "#define CONSTANT {}\n#define CONSTANTS {}\n#define FIRST_IMAGE_CONSTANT {}\n"
      "#define FIRST_COVERAGE_CONSTANT {}\n",
      program.interpolated ? "noperspective" : "flat", program.constants(), firstImage,
      firstImage + program.imageConstants());
}

PatchProgram linkWithDefines(const std::string& defines) {
  GlObject object = linkProgram(defines, {kPatchVertex}, {kBlendModes, kPatchFragment});
  const GLuint name = object.name();
  useWithSamplers(name, {"uRamp", "uImage", "uMask", "uClip", "uBackdrop"});
  return {std::move(object),
          glGetUniformLocation(name, "uTarget"),
          glGetUniformLocation(name, "uOrigin"),
          glGetUniformLocation(name, "uClipOrigin"),
          glGetUniformLocation(name, "uChoices"),
          glGetUniformLocation(name, "uMatrices")};
}

}  // namespace

PatchProgram linkPatchProgram(const Program& program, bool forLlvmpipe) {
  std::string defines = layoutDefines(program);
  defines +=
      choiceDefines(program, [](int /*index*/, int value, int number) { return value == number; });
  if (program.filter == Filter::Blur) defines += "#define BLURS\n";
  if (program.mix != protocol::Blend::Normal) defines += "#define READS_BACKDROP\n";
  if (program.interpolated || !forLlvmpipe) defines += "#define UNIFORMS\n";
  if (program.exactTexels) defines += "#define EXACT_TEXELS\n";
  if (program.plain) defines += "#define PLAIN\n";
  return linkWithDefines(defines);
}

PatchProgram linkGeneralProgram(bool filtersColors) {
  std::string defines = layoutDefines(kLargestProgram);
  defines += choiceDefines({}, [](int index, int /*value*/, int number) {
    return fmt::format("(uChoices[{}] == {})", index, number);
  });
  defines += fmt::format("#define GENERAL\n#define READS_BACKDROP\nuniform int uChoices[{}];\n",
                         choicesOf({}).size());
  if (!filtersColors) defines += "#undef MATRICES_0\n#define MATRICES_0 true\n";
  return linkWithDefines(defines);
}

void setChoices(const PatchProgram& general, const DrawCall& call) {
  const std::vector<GLint> values = choicesOf(call);
  glUniform1iv(general.choices, static_cast<GLsizei>(values.size()), values.data());
}

void setPatchLayout(size_t firstFloat, int constants) {
  const auto stride = static_cast<GLsizei>((2 + 4 * constants) * sizeof(float));
  const auto at = [&](int floats) { return bufferOffset((firstFloat + floats) * sizeof(float)); };
  glEnableVertexAttribArray(0);
  glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, stride, at(0));
  for (int i = 0; i < constants; ++i) {
    glEnableVertexAttribArray(1 + i);
    glVertexAttribPointer(1 + i, 4, GL_FLOAT, GL_FALSE, stride, at(2 + 4 * i));
  }
  for (int i = constants; i < kMostConstants; ++i) glDisableVertexAttribArray(1 + i);
}

}  // namespace offstage::renderer
