#include "server/context/rendering.hpp"

#include <fmt/core.h>

namespace offstage::server {
namespace {

void refuseWarnings(const std::vector<Warning>& warnings) {
  if (warnings.empty()) return;
  const Warning& first = warnings.front();
  throw Error(ErrorCode::StrictWarning, fmt::format("{}: {}", nameOf(first.code), first.detail),
              first.pointer);
}

}  // namespace

void renderEachFrame(WorkerContext& context, const protocol::Document& document,
                     renderer::AssetSource& assets, renderer::WorkMeter& work, bool trace,
                     const renderer::Renderer::FrameSink& sink) {
  renderer::AssetLoader loader(assets);
  size_t finished = 0;
  try {
    context.renderer.renderFrames(document, {loader, work, trace},
                                  [&](double time, renderer::RenderedFrame frame) {
                                    for (const Stage& stage : kStages) {
                                      context.timeSpent.*stage.ms += frame.stats.ms.*stage.ms;
                                    }
                                    if (document.strict) refuseWarnings(frame.warnings);
                                    sink(time, std::move(frame));
                                    ++finished;
                                  });
  } catch (Error& error) {
    if (finished > 0) error.detail += fmt::format(" (in frame {})", finished);
    throw;
  }
}

}  // namespace offstage::server
