#include "renderer/gl/patch_renderer.hpp"

#include "renderer/gl/compositing.hpp"

namespace offstage::renderer {
namespace {

// Larger vertex buffers are freed after their frame.
constexpr size_t kLargestKeptFloats = 2 << 20;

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

void setOrigins(const PatchProgram& program, const Frame& frame, const DrawCall& call) {
  const Rect target = toRect(frame.textures[call.target].bounds);
  glUniform4f(program.target, target.left, target.top, 2 / target.width(), 2 / target.height());
  // Mesa 22 flips gl_FragCoord on a pbuffer by a hidden uniform, and refreshes that only when one
  // of ours changes. The third number does, whenever the flip can.
  glUniform3f(program.origin, target.left, target.top,
              call.target == kFrameTexture ? target.height() : 0);
  if (call.state.clip != kNoTexture) {
    const Rect clip = toRect(frame.textures[call.state.clip].bounds);
    glUniform2f(program.clipOrigin, clip.left, clip.top);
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

void PatchRenderer::beginFrame(const Frame& frame, const Plan& plan) {
  geometry_.upload(std::as_bytes(std::span(plan.vertices)), plan.indices);
  leftToGeneral_.clear();
  // A GPU's driver need not give the same pixels from two shaders.
  if (gpu_) return;
  std::map<PatchVariant, double> missing;
  for (const Step& step : plan.steps) {
    const auto* call = std::get_if<DrawCall>(&step);
    if (call == nullptr || call->state.is3d() || !GeneralShader::canDraw(call->program)) continue;
    const PatchVariant variant = patchVariantOf(*call);
    if (!programs_.has(variant.program, variant.state)) missing[variant] += loadOf(frame, *call);
  }
  leftToGeneral_ = budget_.postpone(missing);
}

void PatchRenderer::draw(const Frame& frame, const Plan& plan, const DrawCall& call,
                         FrameTextures& textures) {
  bindPatchTextures(frame, call, textures);
  PatchVariant variant = patchVariantOf(call);
  // Only llvmpipe is known to interpolate a constant exactly, and only it gains by that.
  if (gpu_) variant.program.interpolated = false;
  if (leftToGeneral_.contains(variant)) {
    if (!general_) general_.emplace();
    setOrigins(general_->use(call), frame, call);
    return general_->draw(plan, call);
  }
  const PatchProgram& program = programs_.use(variant.program, variant.state,
                                              [&] { return linkPatchProgram(variant.program); });
  glUseProgram(program.object.name());
  setOrigins(program, frame, call);
  setCompositing(call);
  geometry_.bind();
  setPatchLayout(call.firstFloat, call.program.constants());
  drawTriangles(call, variant.program.interpolated);
}

void PatchRenderer::endFrame(const Plan& plan) {
  if (plan.vertices.size() > kLargestKeptFloats) geometry_.upload({}, {});
  programs_.trim();
}

}  // namespace offstage::renderer
