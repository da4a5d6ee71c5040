#include "renderer/gl/gl_device.hpp"

#include "protocol/base/error.hpp"
#include "renderer/gl/base/frame_textures.hpp"
#include "renderer/gl/base/open_context.hpp"
#include "renderer/gl/custom/shader_renderer.hpp"
#include "renderer/gl/meshes/object3d_renderer.hpp"
#include "renderer/gl/patches/patch_renderer.hpp"
#include "renderer/image/ops/vectorized.hpp"

namespace offstage::renderer {
namespace {

// Larger pbuffers are freed after their frame.
constexpr double kLargestKeptPixels = 2048 * 2048;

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
  void operator()(const Release& step) const {
    if (copies != nullptr && copies->contains(step.texture)) {
      (*copies)[step.texture] = textures.read(step.texture);
    }
    textures.release(step.texture);
  }

  void operator()(const Enter3d& step) const {
    textures.enter3d(step.target, step.bounds, step.clearsDepth);
  }
  void operator()(const RunShader& step) const { shaders.run(frame, step.target, textures); }
  void operator()(const Leave3d& step) const { textures.leave3d(step.target, step.bounds); }

  void operator()(const DrawCall& call) const {
    if (call.state.is3d()) {
      objects3d.draw(frame, call, textures);
    } else {
      patches.draw(frame, call, textures);
    }
  }

  const Frame& frame;
  PatchRenderer& patches;
  Object3dRenderer& objects3d;
  ShaderRenderer& shaders;
  FrameTextures& textures;
  Device::Copies* copies;
};

}  // namespace

struct GlDevice::Resources {
  Resources(const DeviceChoice& choice, const CacheBudget& budget)
      : context(openContext(choice)),
        patches(context->info(), choice.sharedPrograms),
        caches3d(budget),
        shaderPrograms(budget) {}

  std::unique_ptr<GlContext> context;
  PatchRenderer patches;
  TexturePool pool{context->info().maxSide};
  Object3dCaches caches3d;
  ShaderPrograms shaderPrograms;
};

GlDevice::GlDevice(const DeviceChoice& choice, const CacheBudget& budget)
    : resources_(std::make_unique<Resources>(choice, budget)) {
  glDisable(GL_DITHER);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
}

GlDevice::~GlDevice() = default;

const DeviceInfo& GlDevice::info() const { return resources_->context->info(); }

void GlDevice::beginRender() { resources_->shaderPrograms.beginRender(); }

template <typename Calls>
void GlDevice::guarded(Calls&& calls) {
  if (failed_) throw Error(ErrorCode::DeviceUnavailable, "the device failed in an earlier render");
  try {
    calls();
    checkGl();
  } catch (const Error& error) {
    failed_ = error.code != ErrorCode::InvalidShader;
    throw;
  }
}

void GlDevice::warmUp() {
  guarded([&] { resources_->patches.warmUp(); });
}

void GlDevice::compileShaders(const Frame& frame) {
  for (const Texture& texture : frame.textures) {
    if (const ShaderPass* pass = shaderOf(texture))
      guarded([&] { resources_->shaderPrograms.of(*pass); });
  }
}

void GlDevice::draw(const Frame& frame, const Plan& plan, Copies* copies) {
  guarded([&] {
    drawn_ = frame.textures[kFrameTexture].bounds;
    resources_->context->resize(sizeOf(drawn_));
    resources_->patches.beginFrame(frame, plan);
    FrameTextures textures(frame, resources_->pool);
    Object3dRenderer objects3d(resources_->caches3d, isLlvmpipe(info()));
    ShaderRenderer shaders(resources_->shaderPrograms);
    const StepRunner runner{frame, resources_->patches, objects3d, shaders, textures, copies};
    for (const Step& step : plan.steps) std::visit(runner, step);
    textures.bindTarget(kFrameTexture);
    glFinish();
    resources_->patches.endFrame();
    resources_->caches3d.programs.trim();
  });
}

PremultipliedImage GlDevice::read(const PixelRect& area) {
  OFFSTAGE_ASSERT(drawn_.contains(area));
  PremultipliedImage image(sizeOf(area));
  guarded([&] {
    // A pbuffer is stored as BGRA, and Mesa's own conversion takes longer than most frames'
    // drawing.
    glReadPixels(area.left - drawn_.left, area.top - drawn_.top, image.width, image.height, GL_BGRA,
                 GL_UNSIGNED_BYTE, image.bytes.data());
  });
  swapRedAndBlue(image.bytes.data(), image.byteSize());
  return image;
}

void GlDevice::endFrame() {
  if (std::exchange(drawn_, {}).area() <= kLargestKeptPixels) return;
  guarded([&] { resources_->context->resize({1, 1}); });
}

}  // namespace offstage::renderer
