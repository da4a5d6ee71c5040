#include "renderer/gl/gl_device.hpp"

#include "protocol/base/error.hpp"
#include "renderer/gl/frame_textures.hpp"
#include "renderer/gl/object3d_renderer.hpp"
#include "renderer/gl/open_context.hpp"
#include "renderer/gl/patch_renderer.hpp"
#include "renderer/image/ops/vectorized.hpp"
#include "renderer/support/stopwatch.hpp"

namespace offstage::renderer {
namespace {

// Larger pbuffers are freed after their frame.
constexpr int64_t kLargestKeptPixels = 2048 * 2048;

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

// Runs the steps of one plan.
struct StepRunner {
  void operator()(const CopyBackdrop& step) const { textures.copyBackdrop(step.texture); }
  void operator()(const Release& step) const { textures.release(step.texture); }

  void operator()(const Enter3d& step) const { textures.enter3d(step.target, step.bounds); }
  void operator()(const Leave3d& step) const { textures.leave3d(step.target, step.bounds); }

  void operator()(const DrawCall& call) const {
    if (call.state.is3d()) {
      objects3d.draw(frame, call, textures);
    } else {
      patches.draw(frame, plan, call, textures);
    }
  }

  const Frame& frame;
  const Plan& plan;
  PatchRenderer& patches;
  Object3dRenderer& objects3d;
  FrameTextures& textures;
};

}  // namespace

struct GlDevice::Resources {
  Resources(const DeviceChoice& choice, const CacheBudget& budget)
      : context(openContext(choice)), caches3d(budget) {}

  std::unique_ptr<GlContext> context;
  PatchRenderer patches{context->info()};
  TexturePool pool{context->info().maxSide};
  Object3dCaches caches3d;
};

GlDevice::GlDevice(const DeviceChoice& choice, const CacheBudget& budget)
    : resources_(std::make_unique<Resources>(choice, budget)) {
  glDisable(GL_DITHER);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
}

GlDevice::~GlDevice() = default;

const DeviceInfo& GlDevice::info() const { return resources_->context->info(); }

void GlDevice::beginRender() { resources_->patches.beginRender(); }

PremultipliedImage GlDevice::execute(const Frame& frame, const Plan& plan, Stats& stats) {
  if (failed_) throw Error(ErrorCode::DeviceUnavailable, "the device failed in an earlier render");
  try {
    return draw(frame, plan, stats);
  } catch (const Error&) {
    failed_ = true;
    throw;
  }
}

PremultipliedImage GlDevice::draw(const Frame& frame, const Plan& plan, Stats& stats) {
  Stopwatch stopwatch;
  const PixelSize size = sizeOf(frame.textures[kFrameTexture].bounds);
  resources_->context->resize(size);
  resources_->patches.beginFrame(frame, plan);
  FrameTextures textures(frame, resources_->pool, stats);
  Object3dRenderer objects3d(resources_->caches3d);
  const StepRunner runner{frame, plan, resources_->patches, objects3d, textures};
  for (const Step& step : plan.steps) std::visit(runner, step);
  textures.bindTarget(kFrameTexture);
  stats.textures += objects3d.textureCount();
  glFinish();
  stats.ms.draw += stopwatch.lap();

  PremultipliedImage image(size);
  // A pbuffer is stored as BGRA, and Mesa's own conversion takes longer than most frames' drawing.
  glReadPixels(0, 0, size.width, size.height, GL_BGRA, GL_UNSIGNED_BYTE, image.bytes.data());
  swapRedAndBlue(image.bytes.data(), image.byteSize());
  if (size.area() > kLargestKeptPixels) resources_->context->resize({1, 1});
  resources_->patches.endFrame(plan);
  resources_->caches3d.programs.trim();
  checkGl();
  stats.ms.readback += stopwatch.lap();
  return image;
}

}  // namespace offstage::renderer
