#include "renderer/gl/patch_programs.hpp"

#include <fmt/core.h>

namespace offstage::renderer {
namespace {

// Each variant holds compiled code, and documents can ask for thousands of combinations.
constexpr size_t kMostPrograms = 128;

constexpr std::string_view kPatchVertex =
#include "patch.vert.inc"
    ;
constexpr std::string_view kPatchFragment =
#include "patch.frag.inc"
    ;
constexpr std::string_view kBlendModes =
#include "blend.glsl.inc"
    ;

std::string definesFor(const Program& program) {
  std::string text;
  const auto choose = [&](std::string_view prefix, auto value,
                          std::initializer_list<std::string_view> names) {
    text += fmt::format("#define {}_{}\n", prefix, names.begin()[static_cast<size_t>(value)]);
  };
  choose("FILL", program.fill, {"SOLID", "LINEAR", "RADIAL", "CONIC", "CORNERS"});
  choose("FILTER", program.filter, {"NONE", "NEAREST", "BILINEAR", "BLUR"});
  choose("CHANNELS", program.channels, {"COLOR", "ALPHA", "THRESHOLD"});
  choose("COVERAGE", program.coverage, {"FULL", "MASK", "BOX", "RING", "EDGES", "FADE"});
  choose("MIX", program.mix,
         {"NORMAL", "ADD", "SCREEN", "MULTIPLY", "OVERLAY", "DARKEN", "LIGHTEN", "COLOR_DODGE",
          "COLOR_BURN", "HARD_LIGHT", "SOFT_LIGHT", "DIFFERENCE", "EXCLUSION", "HUE", "SATURATION",
          "COLOR", "LUMINOSITY"});
  if (program.ramp) text += "#define RAMP\n";
  if (program.repeat) text += "#define REPEAT\n";
  if (program.clipped) text += "#define CLIPPED\n";
  if (program.plain) text += "#define PLAIN\n";
  text += program.interpolated ? "#define CONSTANT noperspective\n" : "#define CONSTANT flat\n";
  const int firstImage = 1 + program.fillConstants();
  return text + fmt::format(
                    "#define CONSTANTS {}\n#define FIRST_IMAGE_CONSTANT {}\n"
                    "#define FIRST_COVERAGE_CONSTANT {}\n",
                    program.constants(), firstImage, firstImage + program.imageConstants());
}

PatchPrograms::Linked linkVariant(const Program& program) {
  GlObject object = linkProgram(definesFor(program), {kPatchVertex}, {kBlendModes, kPatchFragment});
  const GLuint name = object.name();
  useWithSamplers(name, {"uRamp", "uImage", "uMask", "uClip", "uBackdrop"});
  return {std::move(object), glGetUniformLocation(name, "uTarget"),
          glGetUniformLocation(name, "uOrigin"), glGetUniformLocation(name, "uClipOrigin")};
}

}  // namespace

const PatchPrograms::Linked& PatchPrograms::use(const Program& program) {
  auto found = linked_.find(program);
  if (found == linked_.end()) {
    if (linked_.size() == kMostPrograms) linked_.clear();
    found = linked_.emplace(program, linkVariant(program)).first;
  }
  glUseProgram(found->second.program.name());
  return found->second;
}

}  // namespace offstage::renderer
