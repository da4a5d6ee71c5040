#include "renderer/simd/plan_runner.hpp"

#include <cstring>

#include "renderer/simd/banded_pass.hpp"

namespace offstage::renderer {
namespace {

PixelBuffer bufferOfPage(const PixelRect& bounds, const AtlasPage& page) {
  OFFSTAGE_ASSERT(page.channels == 4);
  PixelBuffer buffer(bounds);
  for (const Upload& upload : page.uploads) {
    const PixelRect& place = upload.place;
    OFFSTAGE_ASSERT(buffer.texels().contains(place));
    const size_t rowBytes = static_cast<size_t>(place.width()) * 4;
    const uint8_t* from = upload.bytes.get();
    for (int y = place.top; y < place.bottom; ++y, from += rowBytes) {
      std::memcpy(buffer.pixels(y) + place.left, from, rowBytes);
    }
  }
  return buffer;
}

// Gathers the calls on a target, and draws them when a step needs another target or their result.
class PlanRunner {
 public:
  PlanRunner(const Frame& frame, Device::Copies* copies, DrawPatch drawPatch)
      : frame_(frame), copies_(copies), drawPatch_(drawPatch), buffers_(frame.textures.size()) {}

  void take(const Step& step) {
    if (const auto* call = std::get_if<DrawCall>(&step)) {
      if (!calls_.empty() && calls_.back()->target != call->target) drawGathered();
      calls_.push_back(call);
    } else if (const auto* release = std::get_if<Release>(&step)) {
      released_.push_back(release->texture);
    } else {
      drawGathered();
      copyBackdrop(std::get<CopyBackdrop>(step).texture);
    }
  }

  PixelBuffer finish() {
    drawGathered();
    filled(kFrameTexture);
    return std::move(buffers_[kFrameTexture]);
  }

 private:
  void drawGathered() {
    if (!calls_.empty()) paint(calls_.front()->target, calls_);
    calls_.clear();
    for (const TextureId id : std::exchange(released_, {})) {
      if (copies_ != nullptr && copies_->contains(id)) {
        (*copies_)[id] = copyOfPixels(*filled(id), frame_.textures[id].bounds);
      }
      buffers_[id] = {};
    }
  }

  void paint(TextureId id, std::span<const DrawCall* const> calls) {
    const auto& [bounds, content] = frame_.textures[id];
    const auto& painting = std::get<Painting>(content);
    Pass pass{&buffers_[id], painting.wanted.value_or(bounds).intersected(bounds)};
    if (!buffers_[id].exists()) {
      buffers_[id] = PixelBuffer(bounds);
      pass.clear = painting.clear;
    }
    for (const DrawCall* call : calls) {
      pass.calls.push_back({&call->commands, inputsOf(*call), masksOf(*call)});
    }
    drawInBands(frame_, pass, drawPatch_);
  }

  CallInputs inputsOf(const DrawCall& call) {
    const State& state = call.state;
    const Program& program = call.program;
    return {.program = program,
            .compositing = state.compositing,
            .blending = call.blending,
            .colorFilter = program.matrices > 0 ? &frame_.colorFilters[state.colorFilter] : nullptr,
            .ramp = program.ramp ? filled(state.ramp) : nullptr,
            .image = program.filter != Filter::None ? filled(state.image) : nullptr,
            .clip = program.clipped ? filled(state.clip) : nullptr,
            .target = &buffers_[call.target]};
  }

  UploadFinder* masksOf(const DrawCall& call) {
    if (call.program.coverage != Coverage::Masked) return nullptr;
    const auto& page = std::get<AtlasPage>(frame_.textures[call.state.mask].content);
    OFFSTAGE_ASSERT(page.channels == 1);
    return &masks_.try_emplace(call.state.mask, page).first->second;
  }

  const PixelBuffer* filled(TextureId id) {
    PixelBuffer& buffer = buffers_[id];
    if (!buffer.exists()) {
      const auto& [bounds, content] = frame_.textures[id];
      if (const auto* page = std::get_if<AtlasPage>(&content)) {
        buffer = bufferOfPage(bounds, *page);
      } else {
        paint(id, {});  // A painting with no commands still has to be cleared.
      }
    }
    OFFSTAGE_ASSERT(!buffer.bounds().empty());
    return &buffer;
  }

  void copyBackdrop(TextureId id) {
    const auto& [bounds, content] = frame_.textures[id];
    const PixelBuffer& source = *filled(std::get<Backdrop>(content).source);
    buffers_[id] = PixelBuffer(bounds);
    const PixelRect area = bounds.intersected(source.bounds());
    if (!area.empty()) copyPixels(source, area, buffers_[id]);
  }

  const Frame& frame_;
  Device::Copies* copies_;
  DrawPatch drawPatch_;
  IdVector<TextureId, PixelBuffer> buffers_;
  std::map<TextureId, UploadFinder> masks_;
  std::vector<const DrawCall*> calls_;
  std::vector<TextureId> released_;  // Once the gathered calls have been drawn.
};

}  // namespace

PixelBuffer runPlan(const Frame& frame, const Plan& plan, Device::Copies* copies,
                    DrawPatch drawPatch) {
  PlanRunner runner(frame, copies, drawPatch);
  for (const Step& step : plan.steps) runner.take(step);
  return runner.finish();
}

PremultipliedImage copyOfPixels(const PixelBuffer& buffer, const PixelRect& area) {
  OFFSTAGE_ASSERT(buffer.bounds().contains(area));
  // Appending the rows spares clearing them first.
  PremultipliedImage image({area.width(), 0});
  image.height = area.height();
  image.bytes.reserve(image.stride() * image.height);
  for (int y = area.top; y < area.bottom; ++y) {
    const auto* row = reinterpret_cast<const uint8_t*>(buffer.at(area.left, y));
    image.bytes.insert(image.bytes.end(), row, row + image.stride());
  }
  return image;
}

}  // namespace offstage::renderer
