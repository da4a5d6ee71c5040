#include "renderer/renderer.hpp"

#include "renderer/gl/device.hpp"
#include "renderer/image/alpha.hpp"
#include "renderer/queue/occlusion.hpp"
#include "renderer/queue/sort.hpp"
#include "renderer/scene/picture_recorder.hpp"
#include "renderer/support/stopwatch.hpp"

namespace offstage {

struct Renderer::State {
  State(const DeviceChoice& choice, const Limits& ceilings) : device(choice), limits(ceilings) {
    limits.maxSide = std::min<int64_t>(limits.maxSide, device.info().maxSide);
  }

  Device device;
  Limits limits;
  ImageLibrary images{limits};
  Typesetter typesetter;
  BitmapCaches bitmaps;
};

Renderer::Renderer(const DeviceChoice& device, const Limits& limits)
    : state_(std::make_unique<State>(device, limits)) {}

Renderer::~Renderer() = default;

const DeviceInfo& Renderer::device() const { return state_->device.info(); }

RenderedFrame Renderer::render(const Document& document, const RenderContext& context) {
  RenderedFrame result;
  Stats& stats = result.stats;
  Stopwatch stopwatch;

  ImageSources images(context.assets, state_->images, context.work);
  Measurer measurer(document, images, state_->typesetter, context.work);
  Recording recording = recordPicture(document.picture, *document.json, document.pixelRatio,
                                      measurer, state_->bitmaps, state_->limits, context.work);
  Frame& frame = recording.frame;
  stats.nodes = recording.nodes;
  stats.culled = recording.culled;
  stats.ms.assets = images.takeMs();
  stats.ms.visit = stopwatch.lap() - stats.ms.assets;

  const DrawOrder order = sortCommands(frame);
  stats.ms.sort = stopwatch.lap();

  trimHiddenPixels(frame, order);
  const Plan plan = makePlan(frame, order, document.batching);
  checkTextureBytes(plan.peakTextureBytes, state_->limits);
  if (context.trace) result.trace = traceOf(frame, plan);
  stats.ms.batch = stopwatch.lap();

  PremultipliedImage pixels = state_->device.execute(frame, plan, stats);
  stopwatch.lap();
  result.image = unpremultiply(std::move(pixels));
  stats.ms.readback += stopwatch.lap();

  result.warnings = std::move(recording.warnings);
  return result;
}

void Renderer::renderFrames(const Document& document, const RenderContext& context,
                            const FrameSink& sink) {
  const Frames frames = document.frames.value_or(Frames{});
  sink(document.time, render(document, context));
  for (int i = 1; i < frames.count; ++i) {
    const double time = document.time + i / frames.fps;
    sink(time, render(readDocumentAt(*document.json, state_->limits, time), context));
  }
}

}  // namespace offstage
