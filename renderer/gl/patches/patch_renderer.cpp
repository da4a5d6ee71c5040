#include "renderer/gl/patches/patch_renderer.hpp"

#include <unistd.h>

#include <cmath>
#include <numbers>

#include "renderer/gl/base/compositing.hpp"
#include "renderer/support/stopwatch.hpp"

namespace offstage::renderer {
namespace {

// Many workers on few cores stop here, well before the server would give up on them.
constexpr double kLongestWarmUpMs = 15'000;

bool isShared(const PatchShader& shader) {
  return std::ranges::any_of(sharedVariants(), [&](const SharedVariant& shared) {
    return shared.variant.shader == shader;
  });
}

CallLoads loadsOf(const Frame& frame, const Plan& plan) {
  CallLoads loads;
  for (const Step& step : plan.steps) {
    const auto* call = std::get_if<DrawCall>(&step);
    if (call == nullptr || call->state.is3d()) continue;
    loads[patchVariantOf(*call)] += loadOf(frame, *call);
  }
  return loads;
}

void bindPatchTextures(const Frame& frame, const DrawCall& call, FrameTextures& textures) {
  int unit = 0;
  for (const TextureId input : call.state.textures()) {
    if (input != kNoTexture) textures.bindInput(input, unit);
    ++unit;
  }
  textures.bindTarget(call.target);
  if (call.state.readsBackdrop()) {
    std::vector<PixelRect> regions;
    regions.reserve(call.commands.size());
    for (const CommandId id : call.commands) regions.push_back(frame.commands[id].bounds);
    textures.copyRegions(regions, kBackdropUnit);
  }
}

void setUniforms(const PatchProgram& program, const Frame& frame, const DrawCall& call) {
  const Rect target = toRect(frame.textures[call.target].bounds);
  glUniform4f(program.target, target.left, target.top, 2 / target.width(), 2 / target.height());
  glUniform2f(program.origin, target.left, target.top);
  if (call.state.clip != kNoTexture) {
    const Rect clip = toRect(frame.textures[call.state.clip].bounds);
    glUniform2f(program.clipOrigin, clip.left, clip.top);
  }
  setChoices(program, call);
  if (call.program.matrices > 0) {
    const ColorFilter& filter = frame.colorFilters[call.state.colorFilter];
    glUniformMatrix3x4fv(program.matrices, filter.count, GL_FALSE, filter.matrices[0][0].data());
  }
}

}  // namespace

PatchRenderer::PatchRenderer(const DeviceInfo& device, bool sharedPrograms)
    : llvmpipe_(isLlvmpipe(device)),
      sharesPrograms_(sharedPrograms),
      chooser_([this](const ShaderVariant& variant) {
        return shared_.has(variant.shader, variant.state()) ||
               own_.has(variant.shader, variant.state());
      }) {}

const PatchProgram& PatchRenderer::use(const ShaderVariant& variant) {
  const PatchShader& shader = variant.shader;
  const PatchProgram& program =
      (isShared(shader) ? shared_ : own_).use(shader, variant.state(), [&] {
        return linkPatchProgram(shader, llvmpipe_);
      });
  glUseProgram(program.object.name());
  setCompositing(variant.blending, variant.compositing);
  if (shader.general) glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC1_COLOR);
  return program;
}

// Mesa 22 flips gl_FragCoord on a pbuffer by a hidden uniform, which it refreshes only for a draw
// with another program than the last.
void PatchRenderer::refreshFlip(const FlippedDraw& next) {
  const FlippedDraw last = std::exchange(lastDraw_, next);
  // The plain program does not read its position.
  if (last.shader != next.shader || next.shader == kPlainShader) return;
  if (last.height != next.height) drawNothing({kPlainShader, next.height > 0, false});
}

void PatchRenderer::drawNothing(const ShaderVariant& variant) {
  use(variant);
  geometry_.drawNothing(variant.shader.layout());
}

void PatchRenderer::warmUp() {
  if (!llvmpipe_) return;
  for (int unit = 0; unit <= kBackdropUnit; ++unit) blanks_.bindInput(unit);
  const auto bindTarget = [&](bool onFrame) {
    onFrame ? glBindFramebuffer(GL_FRAMEBUFFER, 0) : blanks_.bindTarget();
  };

  // Workers that start together begin at different variants, and find the rest in Mesa's disk
  // cache.
  const std::span<const SharedVariant> all = sharedVariants();
  const auto first =
      static_cast<size_t>(std::fmod(::getpid() * std::numbers::phi, 1.0) * all.size());
  Stopwatch stopwatch;
  double ms = 0;
  for (size_t i = 0; i < all.size() && ms < kLongestWarmUpMs; ++i) {
    const ShaderVariant& variant = all[(first + i) % all.size()].variant;
    bindTarget(variant.onFrame);
    drawNothing(variant);
    glFinish();
    ms += stopwatch.lap();
  }
  // So that refreshFlip() knows the last program.
  bindTarget(true);
  drawNothing({kPlainShader, true, false});
  lastDraw_ = {};
}

void PatchRenderer::beginFrame(const Frame& frame, const Plan& plan) {
  if (llvmpipe_ && sharesPrograms_) chosen_ = chooser_.choose(loadsOf(frame, plan));
  geometry_.write(frame, plan, [&](const DrawCall& call) {
    return variantFor(patchVariantOf(call)).shader.layout();
  });
}

ShaderVariant PatchRenderer::variantFor(const PatchVariant& call) const {
  if (!sharesPrograms_) return ownVariantOf(call);
  // Another driver need not give the same pixels from two shaders, so a call always takes the same.
  return llvmpipe_ ? chosen_.at(call) : sharedVariantFor(call);
}

// llvmpipe would compile a general shader again for each set of units that are left empty.
void PatchRenderer::fillEmptyUnits(const State& state) const {
  int unit = 0;
  for (const TextureId input : state.textures()) {
    if (input == kNoTexture) blanks_.bindInput(unit);
    ++unit;
  }
  if (!state.readsBackdrop()) blanks_.bindInput(kBackdropUnit);
}

void PatchRenderer::draw(const Frame& frame, const DrawCall& call, FrameTextures& textures) {
  bindPatchTextures(frame, call, textures);
  const ShaderVariant variant = variantFor(patchVariantOf(call));
  if (variant.shader.general) fillEmptyUnits(call.state);
  refreshFlip(
      {variant.shader, variant.onFrame ? frame.textures[kFrameTexture].bounds.height() : 0});
  setUniforms(use(variant), frame, call);
  geometry_.draw(call, llvmpipe_ && variant.shader.interpolated);
}

void PatchRenderer::endFrame() {
  geometry_.freeIfLarge();
  own_.trim();
}

}  // namespace offstage::renderer
