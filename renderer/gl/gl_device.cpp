#include "renderer/gl/gl_device.hpp"

#include "renderer/gl/context.hpp"
#include "renderer/gl/frame_textures.hpp"
#include "renderer/gl/object3d_renderer.hpp"
#include "renderer/gl/patch_programs.hpp"
#include "renderer/image/ops/vectorized.hpp"
#include "renderer/support/stopwatch.hpp"

namespace offstage::renderer {
namespace {

// Larger pbuffers and vertex buffers are freed after their frame.
constexpr int64_t kLargestKeptPixels = 2048 * 2048;
constexpr size_t kLargestKeptFloats = 2 << 20;

OFFSTAGE_VECTORIZED void swapRedAndBlue(uint8_t* pixels, size_t bytes) {
  using FourPixels = uint8_t __attribute__((vector_size(16)));
  size_t at = 0;
  for (; at + sizeof(FourPixels) <= bytes; at += sizeof(FourPixels)) {
    FourPixels four;
    std::memcpy(&four, pixels + at, sizeof four);
    four =
        __builtin_shufflevector(four, four, 2, 1, 0, 3, 6, 5, 4, 7, 10, 9, 8, 11, 14, 13, 12, 15);
    std::memcpy(pixels + at, &four, sizeof four);
  }
  for (; at < bytes; at += 4) std::swap(pixels[at], pixels[at + 2]);
}

void setCompositing(const DrawCall& call) {
  if (!call.blending) return glDisable(GL_BLEND);
  glEnable(GL_BLEND);
  switch (call.state.compositing) {
    case Compositing::Over:
      return glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    case Compositing::Add:
      return glBlendFunc(GL_ONE, GL_ONE);
    case Compositing::Screen:
      return glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_COLOR);
    case Compositing::Erase:
      return glBlendFunc(GL_ZERO, GL_ONE_MINUS_SRC_ALPHA);
  }
}

void setVertexLayout(const DrawCall& call) {
  const int constants = call.program.constants();
  const auto stride = static_cast<GLsizei>((2 + 4 * constants) * sizeof(float));
  const auto at = [&](int floats) {
    return bufferOffset((call.firstFloat + floats) * sizeof(float));
  };
  glEnableVertexAttribArray(0);
  glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, stride, at(0));
  for (int i = 0; i < constants; ++i) {
    glEnableVertexAttribArray(1 + i);
    glVertexAttribPointer(1 + i, 4, GL_FLOAT, GL_FALSE, stride, at(2 + 4 * i));
  }
  for (int i = constants; i < kMostConstants; ++i) glDisableVertexAttribArray(1 + i);
}

// llvmpipe cuts a long draw after every 1,023 indices, and rasterises pairs of triangles as
// rectangles only in a piece that holds whole pairs.
void drawTriangles(const DrawCall& call) {
  constexpr size_t kPieceIndices = 1020;
  if (call.indexCount <= kPieceIndices || !call.program.interpolated) {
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

// Runs the steps of one plan.
class StepRunner {
 public:
  StepRunner(const Frame& frame, PatchPrograms& programs, const GlGeometry& geometry,
             Object3dRenderer& objects3d, FrameTextures& textures)
      : frame_(frame),

        programs_(programs),
        geometry_(geometry),
        objects3d_(objects3d),
        textures_(textures) {}

  void operator()(const CopyBackdrop& step) { textures_.copyBackdrop(step.texture); }
  void operator()(const Release& step) { textures_.release(step.texture); }

  void operator()(const Enter3d& step) { textures_.enter3d(step.target, step.bounds); }
  void operator()(const Leave3d& step) { textures_.leave3d(step.target, step.bounds); }

  void operator()(const DrawCall& call) {
    setCompositing(call);
    if (call.state.is3d()) {
      objects3d_.draw(frame_, call, textures_);
    } else {
      drawPatches(call);
    }
  }

 private:
  void drawPatches(const DrawCall& call) {
    bindTextures(call);
    useProgram(call);
    geometry_.bind();
    setVertexLayout(call);
    drawTriangles(call);
  }

  void bindTextures(const DrawCall& call) {
    int unit = 0;
    for (const TextureId input : call.state.textures()) {
      if (input != kNoTexture) textures_.bindInput(input, unit);
      ++unit;
    }
    textures_.bindTarget(call.target);
    if (call.state.readsBackdrop()) {
      std::vector<PixelRect> regions;
      regions.reserve(call.commands.size());
      for (const CommandId id : call.commands) regions.push_back(frame_.commands[id].bounds);
      textures_.copyRegions(regions, kBackdropUnit);
    }
  }

  void useProgram(const DrawCall& call) {
    const PatchPrograms::Linked& program = programs_.use(call.program);
    const Rect target = toRect(frame_.textures[call.target].bounds);
    glUniform4f(program.target, target.left, target.top, 2 / target.width(), 2 / target.height());
    // Mesa 22 flips gl_FragCoord on a pbuffer by a hidden uniform, and refreshes that only when one
    // of ours changes. The third number does, whenever the flip can.
    glUniform3f(program.origin, target.left, target.top,
                call.target == kFrameTexture ? target.height() : 0);
    if (call.state.clip != kNoTexture) {
      const Rect clip = toRect(frame_.textures[call.state.clip].bounds);
      glUniform2f(program.clipOrigin, clip.left, clip.top);
    }
  }

  const Frame& frame_;

  PatchPrograms& programs_;
  const GlGeometry& geometry_;
  Object3dRenderer& objects3d_;
  FrameTextures& textures_;
};

}  // namespace

struct GlDevice::Resources {
  explicit Resources(const DeviceChoice& choice) : context(choice) {}

  GlContext context;
  PatchPrograms programs;
  TexturePool pool{context.info().maxSide};
  GlGeometry geometry;
  Object3dPrograms programs3d;
};

GlDevice::GlDevice(const DeviceChoice& choice) : resources_(std::make_unique<Resources>(choice)) {
  glDisable(GL_DITHER);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
}

GlDevice::~GlDevice() = default;

const DeviceInfo& GlDevice::info() const { return resources_->context.info(); }

PremultipliedImage GlDevice::execute(const Frame& frame, const Plan& plan, Stats& stats) {
  Stopwatch stopwatch;
  const PixelSize size = sizeOf(frame.textures[kFrameTexture].bounds);
  resources_->context.resize(size);
  resources_->geometry.upload(std::as_bytes(std::span(plan.vertices)), plan.indices);
  FrameTextures textures(frame, resources_->pool, stats);
  Object3dRenderer objects3d(resources_->programs3d);
  StepRunner runner(frame, resources_->programs, resources_->geometry, objects3d, textures);
  for (const Step& step : plan.steps) std::visit(runner, step);
  textures.bindTarget(kFrameTexture);
  stats.textures += objects3d.textureCount();
  glFinish();
  stats.ms.draw += stopwatch.lap();

  PremultipliedImage image(size);
  // A pbuffer is stored as BGRA, and Mesa's own conversion takes longer than most frames' drawing.
  glReadPixels(0, 0, size.width, size.height, GL_BGRA, GL_UNSIGNED_BYTE, image.bytes.data());
  swapRedAndBlue(image.bytes.data(), image.byteSize());
  if (size.area() > kLargestKeptPixels) resources_->context.resize({1, 1});
  if (plan.vertices.size() > kLargestKeptFloats) resources_->geometry.upload({}, {});
  checkGl();
  stats.ms.readback += stopwatch.lap();
  return image;
}

}  // namespace offstage::renderer
