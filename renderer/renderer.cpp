#include "renderer/renderer.hpp"

#include <fmt/core.h>

#include "protocol/base/blame.hpp"
#include "renderer/devices.hpp"
#include "renderer/footprints/footprints.hpp"
#include "renderer/mesh/pose/names.hpp"
#include "renderer/queue/meshes/variant3d.hpp"
#include "renderer/queue/occlusion.hpp"
#include "renderer/queue/overlay_fusion.hpp"
#include "renderer/queue/patch_variant.hpp"
#include "renderer/queue/reports/overdraw.hpp"
#include "renderer/queue/reports/plan_report.hpp"
#include "renderer/queue/sort.hpp"
#include "renderer/queue/span_masking.hpp"
#include "renderer/reuse/frame_bands.hpp"
#include "renderer/scene/picture_recorder.hpp"
#include "renderer/scene/texture_order.hpp"
#include "renderer/support/stopwatch.hpp"

namespace offstage::renderer {
namespace {

Limits withinDevice(Limits limits, const DeviceInfo& device) {
  limits.maxSide = std::min<int64_t>(limits.maxSide, device.maxSide);
  return limits;
}

// The stages, in order, for the frames of one render.
class Pipeline {
 public:
  Pipeline(const protocol::DocumentSource& source, Libraries& libraries, BitmapCaches& bitmaps,
           Devices& devices, const RenderContext& context)
      : first_(&source.document()),
        limits_(libraries.limits),
        devices_(devices),
        context_(context),
        recorder_(source, libraries, bitmaps, context.assets, context.work,
                  context.footprints ? Subjects::Wanted : Subjects::Skipped) {}

  using Sink = std::function<void(FrameReport& report, BandSource& bands)>;

  void renderFrame(const protocol::Document& document, const Sink& sink) {
    FrameReport report;
    recorder_.startFrame(document.time);
    drawing_ = &devices_.chosen();
    const auto [frame, plan] = recorder_.resources().fallbacks.withSecondAttempt([&] {
      if (context_.width && &document == first_) fitWidth(document, *context_.width);
      report = {};
      renderTextures(document, report);
      return planPicture(document, std::nullopt, report);
    });
    const auto& faces = recorder_.resources().fonts.facesUsed();
    if (context_.trace) report.faces.assign(faces.begin(), faces.end());
    report.device = &device().info();
    report.stats.device = report.device->kind;
    sink(report, *drawBands({frame, plan, device(), report.stats}, drawing_->reuse.get()));
    device().endFrame();
  }

 private:
  Device& device() const { return *drawing_->device; }

  void fitWidth(const protocol::Document& document, int width) {
    // An "auto" side may follow a texture, which has no size until it is drawn.
    if (FrameReport unused; !document.picture.width) renderTextures(document, unused);
    recorder_.fitWidth(document, width);
  }

  void renderTextures(const protocol::Document& document, FrameReport& report) {
    int64_t textureBytes = 0;
    for (const size_t index : textureOrder(document)) {
      PremultipliedImage texture = renderTexture(document, index, report);
      checkTextureBytes(textureBytes += static_cast<int64_t>(texture.byteSize()), limits_);
      recorder_.resources().images.setTexture(document.textures[index].name, std::move(texture),
                                              recorder_.resources().resolution.pixelRatio,
                                              digestOfFootprints(report.footprints));
    }
  }

  PremultipliedImage renderTexture(const protocol::Document& document, size_t index,
                                   FrameReport& report) {
    const auto [frame, plan] = planPicture(document, index, report);
    Stopwatch stopwatch;
    device().draw(frame, plan, nullptr);
    device().finish(frame.textures[kFrameTexture].bounds);
    report.stats.ms.draw += stopwatch.lap();
    PremultipliedImage pixels = device().read(frame.textures[kFrameTexture].bounds);
    device().endFrame();
    report.stats.ms.readback += stopwatch.lap();
    return pixels;
  }

  std::pair<Frame, Plan> planPicture(const protocol::Document& document,
                                     std::optional<size_t> texture, FrameReport& report) {
    Stats& stats = report.stats;
    Stopwatch stopwatch;
    auto [frame, warnings, nodes, culled] = recorder_.record(document, texture);
    std::move(warnings.begin(), warnings.end(), std::back_inserter(report.warnings));
    stats.nodes += nodes;
    stats.culled += culled;
    const double assetMs = recorder_.resources().takeMs();
    stats.ms.assets += assetMs;
    stats.ms.visit += std::max(0.0, stopwatch.lap() - assetMs);

    if (context_.footprints) report.footprints = footprintsOf(frame);
    DrawOrder order = sortCommands(frame);
    fuseOverlays(frame, order);
    stats.ms.sort += stopwatch.lap();

    const Overdraw overdraw(frame);
    trimHiddenPixels(frame, order);
    maskSpans(frame, order, document.batching);
    Plan plan = makePlan(frame, order, document.batching);
    checkTextureBytes(plan.peakTextureBytes, limits_);
    context_.work.charge(callWork(plan), "planning draw calls");
    chargePatchVariants(frame, plan, context_.work);
    chargeVariants3d(frame, plan, context_.work);
    if (!texture && &document == first_)
      checkAllFrames(document, sizeOf(frame.textures[kFrameTexture].bounds));
    if (context_.trace) appendTrace(frame, plan, static_cast<int>(stats.drawCalls), report.trace);
    countDrawCalls(frame, plan, stats);
    countTextures(frame, plan, stats);
    // The textures come first, and their pixels count too.
    stats.overdraw += overdraw.coveredPixels(plan);
    if (!texture) stats.overdraw /= frame.textures[kFrameTexture].bounds.area();
    if (!texture && document.view == protocol::ViewMode::Overdraw) {
      frame = overdraw.picture(plan);
      plan = makePlan(frame, sortCommands(frame), document.batching);
    }
    stats.ms.batch += stopwatch.lap();
    drawing_ = &devices_.ableToDraw(frame, *drawing_);
    device().compileShaders(frame);
    stats.ms.draw += stopwatch.lap();
    return {std::move(frame), std::move(plan)};
  }

  // Estimates all frames from the first, so that too much work is refused before it starts.
  void checkAllFrames(const protocol::Document& first, PixelSize size) const {
    const int count = first.frames.value_or(protocol::Frames{}).count;
    if (size.area() * count > limits_.maxTotalPixels) {
      throw limitError(
          Limit::TotalPixels,
          fmt::format("{} frames of {}x{} are {} pixels; the limit is {} (<limit>)", count,
                      size.width, size.height, size.area() * count, limits_.maxTotalPixels),
          !first.frames              ? ""
          : first.frames->fromSource ? "/frames"
                                     : "/frames/count");
    }
    blame(first.picture.place, "frames", [&] { context_.work.expectRepeats(count); });
  }

  const protocol::Document* first_;
  const Limits& limits_;
  Devices& devices_;
  DeviceAndCaches* drawing_ = nullptr;  // Once a texture has needed EGL, its frame stays there.
  const RenderContext& context_;
  PictureRecorder recorder_;
};

}  // namespace

struct Renderer::State {
  State(const DeviceChoice& choice, const Limits& limits)
      : budget(limits.maxCacheBytes),
        devices(choice, budget),
        libraries(withinDevice(limits, devices.chosen().device->info()), budget) {
    libraries.shaders.allowed = choice.customShaders;
  }

  CacheBudget budget;
  Devices devices;
  Libraries libraries;
  BitmapCaches bitmaps{libraries.budget};
};

Renderer::Renderer(const DeviceChoice& device, const Limits& limits)
    : state_(std::make_unique<State>(device, limits)) {}

Renderer::~Renderer() = default;

const DeviceInfo& Renderer::device() const { return state_->devices.chosen().device->info(); }

void Renderer::warmUp() { state_->devices.chosen().device->warmUp(); }

bool Renderer::deviceFailed() const { return state_->devices.failed(); }

RendererCacheCounts Renderer::cacheCounts() const {
  return {state_->libraries.images.cacheCounts(), state_->bitmaps.sprites.counts(),
          state_->bitmaps.masks.counts()};
}

CacheBudget Renderer::cacheBudget() const { return state_->libraries.budget; }

double Renderer::clipDuration(std::string_view src, const protocol::ClipName& clip,
                              const RenderContext& context) {
  ModelLibrary& models = state_->libraries.models;
  const RiggedModel rigged = models.loadRigged(src, context.assets, context.work);
  models.endRender();
  const Rig& rig = *rigged.model->rig;
  return inContext([&] { return "model " + quote(rigged.name); },
                   [&] { return rig.clips[findClip(rig, clip)].duration; });
}

RenderedFrame joinFrame(FrameReport& report, BandSource& bands) {
  StraightImage image = joinBands(bands);
  return {report, std::move(image)};
}

void Renderer::renderBands(const protocol::DocumentSource& source, const RenderContext& context,
                           const BandSink& sink) {
  const protocol::Document& first = source.document();
  state_->budget.trim();
  state_->devices.beginRender();
  Pipeline pipeline(source, state_->libraries, state_->bitmaps, state_->devices, context);
  pipeline.renderFrame(first, std::bind_front(std::cref(sink), first.time));
  const protocol::Frames frames = first.frames.value_or(protocol::Frames{});
  for (int i = 1; i < frames.count; ++i) {
    context.work.startFrame();
    const double time = first.time + frames.startOf(i);
    Stopwatch stopwatch;
    const protocol::Document sampled = source.at(time);
    const double parseMs = stopwatch.lap();
    pipeline.renderFrame(sampled, [&](FrameReport& report, BandSource& bands) {
      report.stats.ms.parse = parseMs;
      sink(time, report, bands);
    });
  }
}

}  // namespace offstage::renderer
