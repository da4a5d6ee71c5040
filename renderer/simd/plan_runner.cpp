#include "renderer/simd/plan_runner.hpp"

#include <cstring>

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

}  // namespace

PlanRunner::PlanRunner(const Frame& frame, const Plan& plan, Device::Copies* copies,
                       DrawPatch drawPatch)
    : frame_(frame), copies_(copies), drawPatch_(drawPatch), buffers_(frame.textures.size()) {
  for (const Step& step : plan.steps) take(step);
  if (buffers_[kFrameTexture].exists() ||
      (!calls_.empty() && calls_.front()->target != kFrameTexture)) {
    drawGathered();
    filled(kFrameTexture);
  } else {
    onlyPass_.emplace(passOn(kFrameTexture, calls_));
    copyReleased();
  }
}

const PixelBuffer& PlanRunner::pixelsIn(const PixelRect& area) {
  OFFSTAGE_ASSERT(frame_.textures[kFrameTexture].bounds.contains(area));
  PixelBuffer& buffer = buffers_[kFrameTexture];
  if (onlyPass_ && !(buffer.exists() && buffer.bounds().contains(area))) {
    buffer = {};  // The next one then gets the same memory, which is still in the cache.
    buffer = PixelBuffer(onlyPass_->withRestOfBand(area));
    onlyPass_->drawOn(buffer);
  }
  return buffer;
}

void PlanRunner::take(const Step& step) {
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

void PlanRunner::drawGathered() {
  if (!calls_.empty()) paint(calls_.front()->target, calls_);
  calls_.clear();
  copyReleased();
  for (const TextureId id : released_) buffers_[id] = {};
  released_.clear();
}

void PlanRunner::paint(TextureId id, std::span<const DrawCall* const> calls) {
  BandedPass pass = passOn(id, calls);
  if (!buffers_[id].exists()) buffers_[id] = PixelBuffer(frame_.textures[id].bounds);
  pass.drawOn(buffers_[id]);
}

BandedPass PlanRunner::passOn(TextureId id, std::span<const DrawCall* const> calls) {
  const auto& [bounds, content] = frame_.textures[id];
  const auto& painting = std::get<Painting>(content);
  Pass pass{painting.wanted.value_or(bounds).intersected(bounds)};
  if (!buffers_[id].exists()) pass.clear = painting.clear;
  for (const DrawCall* call : calls) {
    pass.calls.push_back({&call->commands, inputsOf(*call), masksOf(*call)});
  }
  return {frame_, std::move(pass), drawPatch_};
}

CallInputs PlanRunner::inputsOf(const DrawCall& call) {
  const State& state = call.state;
  const Program& program = call.program;
  return {.program = program,
          .compositing = state.compositing,
          .blending = call.blending,
          .colorFilter = program.matrices > 0 ? &frame_.colorFilters[state.colorFilter] : nullptr,
          .ramp = program.ramp ? filled(state.ramp) : nullptr,
          .image = program.filter != Filter::None ? filled(state.image) : nullptr,
          .clip = program.clipped ? filled(state.clip) : nullptr};
}

UploadFinder* PlanRunner::masksOf(const DrawCall& call) {
  if (call.program.coverage != Coverage::Masked) return nullptr;
  const auto& page = std::get<AtlasPage>(frame_.textures[call.state.mask].content);
  OFFSTAGE_ASSERT(page.channels == 1);
  return &masks_.try_emplace(call.state.mask, page).first->second;
}

const PixelBuffer* PlanRunner::filled(TextureId id) {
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

void PlanRunner::copyBackdrop(TextureId id) {
  const auto& [bounds, content] = frame_.textures[id];
  buffers_[id] = PixelBuffer(bounds);
  copyPixels(*filled(std::get<Backdrop>(content).source), bounds, buffers_[id]);
}

void PlanRunner::copyReleased() {
  for (const TextureId id : released_) {
    if (copies_ == nullptr || !copies_->contains(id)) continue;
    (*copies_)[id] = copyOfPixels(*filled(id), frame_.textures[id].bounds);
  }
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
