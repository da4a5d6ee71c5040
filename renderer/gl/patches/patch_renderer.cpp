#include "renderer/gl/patches/patch_renderer.hpp"

#include <unistd.h>

#include "renderer/gl/base/compositing.hpp"
#include "renderer/support/stopwatch.hpp"

namespace offstage::renderer {
namespace {

// Larger vertex buffers are freed after their frame.
constexpr size_t kLargestKeptFloats = 2 << 20;
// What a stand-in loses on a pixel, as a share of what the general shader does.
constexpr double kLossOfStandIn = 0.03;
// Many workers on few cores stop here, well before the server would give up on them.
constexpr double kLongestWarmUpMs = 15'000;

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
  if (call.program.matrices > 0) {
    const ColorFilter& filter = frame.colorFilters[call.state.colorFilter];
    glUniformMatrix3x4fv(program.matrices, filter.count, GL_FALSE, filter.matrices[0][0].data());
  }
}

// llvmpipe cuts a long draw after every 1,023 indices, and rasterises pairs of triangles as
// rectangles only in a piece that holds whole pairs.
void drawTriangles(const DrawCall& call, bool interpolated) {
  constexpr size_t kPieceIndices = 1020;
  if (call.indexCount <= kPieceIndices || !interpolated) {
    return glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(call.indexCount), GL_UNSIGNED_INT,
                          bufferOffset(call.firstIndex * sizeof(uint32_t)));
  }
  std::vector<GLsizei> counts;
  std::vector<const void*> starts;
  for (size_t done = 0; done < call.indexCount; done += kPieceIndices) {
    counts.push_back(static_cast<GLsizei>(std::min(kPieceIndices, call.indexCount - done)));
    starts.push_back(bufferOffset((call.firstIndex + done) * sizeof(uint32_t)));
  }
  glMultiDrawElements(GL_TRIANGLES, counts.data(), GL_UNSIGNED_INT, starts.data(),
                      static_cast<GLsizei>(counts.size()));
}

}  // namespace

const PatchProgram& PatchRenderer::use(const PatchVariant& variant) {
  const PatchProgram& program = programs_.use(variant.program, variant.state(), [&] {
    return linkPatchProgram(variant.program, llvmpipe_);
  });
  glUseProgram(program.object.name());
  setCompositing(variant);
  geometry_.bind();
  return program;
}

GeneralShader& PatchRenderer::generalFor(const DrawCall& call) {
  const bool filtersColors = call.program.matrices > 0;
  std::optional<GeneralShader>& general = filtersColors ? filteringGeneral_ : general_;
  if (!general) general.emplace(filtersColors);
  return *general;
}

// Mesa 22 flips gl_FragCoord on a pbuffer by a hidden uniform, which it refreshes only for a draw
// with another program than the last.
void PatchRenderer::refreshFlip(const FlippedDraw& next) {
  const FlippedDraw last = std::exchange(lastDraw_, next);
  // The plain program does not read its position.
  if (last.program != next.program || next.program == kPlainProgram) return;
  if (last.height != next.height) drawNothing(next.height > 0);
}

void PatchRenderer::drawNothing(bool onFrame) {
  use({kPlainProgram, onFrame, false});
  // All three corners are then the same point.
  for (int i = 0; i <= kMostConstants; ++i) glDisableVertexAttribArray(i);
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

// llvmpipe compiles a variant when it first draws with it, even a triangle with no area.
void PatchRenderer::warmUp() {
  if (!llvmpipe_) return;
  const PatchGeometry zeros{.vertices = std::vector<float>(size_t{3} * (2 + 4 * kMostConstants)),
                            .indices = {0, 1, 2}};
  const DrawCall triangle{.vertexCount = 3, .indexCount = 3};
  geometry_.upload(std::as_bytes(std::span(zeros.vertices)), zeros.indices);
  const BlankTextures blanks;
  for (int unit = 0; unit <= kBackdropUnit; ++unit) blanks.bindInput(unit);
  const auto bindTarget = [&](bool onFrame) {
    onFrame ? glBindFramebuffer(GL_FRAMEBUFFER, 0) : blanks.bindTarget();
  };

  // Mesa lays out a vertex array anew once it has changed a few times, and llvmpipe would then
  // compile the first steps again.
  bindTarget(true);
  use({kPlainProgram, true, false});
  for (int constants = kMostConstants; constants > 0; --constants) {
    setPatchLayout(0, constants);
    drawTriangles(triangle, false);
  }

  // With no variant, a step is for the general shader.
  std::vector<std::pair<bool, std::optional<PatchVariant>>> steps{{true, std::nullopt}};
  for (const PatchVariant& variant : commonVariants()) steps.emplace_back(variant.onFrame, variant);
  steps.insert(steps.begin() + std::ssize(steps) / 2, {false, std::nullopt});
  // Workers that start together begin at different steps, and find the rest in Mesa's disk cache.
  const double start = std::fmod(::getpid() * std::numbers::phi, 1.0);
  std::ranges::rotate(steps, steps.begin() + static_cast<int>(start * std::ssize(steps)));

  Stopwatch stopwatch;
  double ms = 0;
  for (const auto& [onFrame, variant] : steps) {
    ms += stopwatch.lap();
    if (ms > kLongestWarmUpMs) break;
    bindTarget(onFrame);
    if (variant) {
      use(*variant);
      setPatchLayout(0, variant->program.constants());
      drawTriangles(triangle, false);
    } else {
      generalFor(triangle).use(triangle);
      generalFor(triangle).draw(zeros, triangle);
    }
    glFinish();
  }
  if (ms <= kLongestWarmUpMs) budget_.generalIsCompiled();
  for (const bool onFrame : {false, true}) {
    bindTarget(onFrame);
    drawNothing(onFrame);
  }
}

void PatchRenderer::beginFrame(const Frame& frame, const Plan& plan) {
  triangles_ = writeGeometry(frame, plan);
  geometry_.upload(std::as_bytes(std::span(triangles_.vertices)), triangles_.indices);
  postponed_.clear();
  // Another driver need not give the same pixels from two shaders.
  if (!llvmpipe_) return;
  std::map<PatchVariant, double> missing;
  for (const Step& step : plan.steps) {
    const auto* call = std::get_if<DrawCall>(&step);
    if (call == nullptr || call->state.is3d() || !GeneralShader::canDraw(call->program)) continue;
    const PatchVariant variant = patchVariantOf(*call);
    if (isCompiled(variant)) continue;
    const double share = isCompiled(standInFor(variant)) ? kLossOfStandIn : 1;
    missing[variant] += share * loadOf(frame, *call);
  }
  postponed_ = budget_.postpone(missing);
}

void PatchRenderer::draw(const Frame& frame, const DrawCall& call, FrameTextures& textures) {
  bindPatchTextures(frame, call, textures);
  PatchVariant variant = patchVariantOf(call);
  // Only llvmpipe is known to interpolate a constant exactly, and only it gains by that.
  if (!llvmpipe_) variant.program.interpolated = variant.program.exactTexels = false;
  const bool postponed = postponed_.contains(variant);
  if (postponed) variant = standInFor(variant);
  const bool needsGeneral = postponed && !isCompiled(variant);
  refreshFlip({needsGeneral ? std::nullopt : std::optional(variant.program),
               variant.onFrame ? frame.textures[kFrameTexture].bounds.height() : 0});
  if (needsGeneral) {
    setUniforms(generalFor(call).use(call), frame, call);
    return generalFor(call).draw(triangles_, call);
  }
  setUniforms(use(variant), frame, call);
  setPatchLayout(call.firstFloat, call.program.constants());
  drawTriangles(call, variant.program.interpolated);
}

void PatchRenderer::endFrame() {
  if (triangles_.vertices.size() > kLargestKeptFloats) geometry_.upload({}, {});
  triangles_ = {};
  programs_.trim();
}

}  // namespace offstage::renderer
