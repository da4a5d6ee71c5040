#include "renderer/gl/base/frame_textures.hpp"

#include <cmath>

namespace offstage::renderer {
namespace {

// The only count that llvmpipe has.
constexpr int kSamples = 4;

void uploadPage(const AtlasPage& page, PixelSize size) {
  for (const Upload& upload : page.uploads) {
    const PixelRect& place = upload.place;
    OFFSTAGE_ASSERT((PixelRect{0, 0, size.width, size.height}.contains(place)));
    glTexSubImage2D(GL_TEXTURE_RECTANGLE, 0, place.left, place.top, place.width(), place.height(),
                    page.channels == 1 ? GL_RED : GL_RGBA, GL_UNSIGNED_BYTE, upload.bytes.get());
  }
}

void setScissor(const std::optional<PixelRect>& box, const PixelRect& target) {
  if (!box) return glDisable(GL_SCISSOR_TEST);
  glEnable(GL_SCISSOR_TEST);
  glScissor(box->left - target.left, box->top - target.top, box->width(), box->height());
}

void clearTo(Float4 color) {
  // Rounded here, so that every way of clearing gives the same.
  for (float& channel : color) channel = std::rint(channel * 255) / 255;
  // Not glClearBuffer, which Mesa 22 ignores on a pbuffer.
  std::apply(glClearColor, color);
  glClear(GL_COLOR_BUFFER_BIT);
}

void clearDepth() {
  glDepthMask(GL_TRUE);
  glClear(GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
}

}  // namespace

FrameTextures::FrameTextures(const Frame& frame, TexturePool& pool)
    : frame_(frame), pool_(pool), slots_(frame.textures.size()) {}

FrameTextures::~FrameTextures() {
  glDisable(GL_SCISSOR_TEST);
  for (Slot& slot : slots_) pool_.release(std::move(slot.gl));
  pool_.release(std::move(regions_));
}

void FrameTextures::allocate(TextureId id, int channels) {
  glActiveTexture(kScratchUnit);
  slots_[id].gl = pool_.acquire(sizeOf(frame_.textures[id].bounds), channels);
}

// Before a copy or an upload, Mesa 22 waits only for the threads that draw on the bound target.
// They may still be drawing on an earlier one, whose texture the pool has handed out again.
void FrameTextures::finishEarlierTargets() {
  if (std::exchange(hasUnfinishedTarget_, false)) glFinish();
}

void FrameTextures::leaveTarget() {
  hasUnfinishedTarget_ = true;
  target_ = kNoTexture;
}

void FrameTextures::bindTarget(TextureId id) {
  if (target_ == id) return;
  if (target_ != kNoTexture) leaveTarget();
  target_ = id;
  const Texture& texture = frame_.textures[id];
  const bool isNew = !std::exchange(slots_[id].filled, true);
  if (id == kFrameTexture) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
  } else {
    if (isNew) allocate(id, 4);
    bindFramebufferOf(slots_[id].gl);
  }
  glViewport(0, 0, texture.bounds.width(), texture.bounds.height());
  const auto& painting = std::get<Painting>(texture.content);
  // Under a scissor Mesa clears by drawing, which pays only for a small part.
  const bool clearsPart = painting.wanted && 3 * painting.wanted->area() < texture.bounds.area();
  if (isNew && painting.clear) {
    setScissor(clearsPart ? painting.wanted : std::nullopt, texture.bounds);
    clearTo(*painting.clear);
  }
  setScissor(painting.wanted, texture.bounds);
}

void FrameTextures::bindInput(TextureId id, int unit) {
  Slot& slot = slots_[id];
  if (!slot.filled) {
    if (const auto* page = std::get_if<AtlasPage>(&frame_.textures[id].content)) {
      allocate(id, page->channels);
      finishEarlierTargets();
      uploadPage(*page, slot.gl.size);
      slot.filled = true;
    } else {
      bindTarget(id);  // A painting with no commands still has to be cleared.
    }
  }
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(GL_TEXTURE_RECTANGLE, slot.gl.texture.name());
}

void FrameTextures::copyBackdrop(TextureId id) {
  const Texture& texture = frame_.textures[id];
  bindTarget(std::get<Backdrop>(texture.content).source);
  const PixelRect& source = frame_.textures[target_].bounds;
  allocate(id, 4);
  finishEarlierTargets();
  glCopyTexSubImage2D(GL_TEXTURE_RECTANGLE, 0, 0, 0, texture.bounds.left - source.left,
                      texture.bounds.top - source.top, texture.bounds.width(),
                      texture.bounds.height());
  slots_[id].filled = true;
}

void FrameTextures::copyRegions(std::span<const PixelRect> regions, int unit) {
  const PixelRect& source = frame_.textures[target_].bounds;
  glActiveTexture(GL_TEXTURE0 + unit);
  if (regions_.size.width < source.width() || regions_.size.height < source.height()) {
    pool_.release(std::exchange(regions_, pool_.acquire(sizeOf(source), 4)));
  }
  glBindTexture(GL_TEXTURE_RECTANGLE, regions_.texture.name());
  finishEarlierTargets();
  for (const PixelRect& region : regions) {
    const PixelRect part = region.moved(-source.left, -source.top);
    glCopyTexSubImage2D(GL_TEXTURE_RECTANGLE, 0, part.left, part.top, part.left, part.top,
                        part.width(), part.height());
  }
}

void FrameTextures::copyToBoundTexture(TextureId id) {
  const PixelSize size = sizeOf(frame_.textures[id].bounds);
  bindTarget(id);
  finishEarlierTargets();
  glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 0, 0, size.width, size.height, 0);
}

void FrameTextures::copyUpsideDown(TextureId id, const PixelRect& area, const GlObject& copy) {
  leaveTarget();
  finishEarlierTargets();
  if (id != kNoTexture) bindFramebufferOf(slots_[id].gl);
  const GlObject framebuffer = makeFramebuffer();
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer.name());
  glFramebufferTexture(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, copy.name(), 0);
  glDisable(GL_SCISSOR_TEST);
  clearTo({});
  const PixelRect bounds = id != kNoTexture ? frame_.textures[id].bounds : PixelRect{};
  if (const PixelRect part = bounds.intersected(area); !part.empty()) {
    const PixelRect from = part.moved(-bounds.left, -bounds.top);
    glBlitFramebuffer(from.left, from.top, from.right, from.bottom, part.left - area.left,
                      area.bottom - part.top, part.right - area.left, area.bottom - part.bottom,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
  }
  glFinish();
}

PremultipliedImage FrameTextures::read(TextureId id) {
  PremultipliedImage image(sizeOf(frame_.textures[id].bounds));
  bindTarget(id);
  finishEarlierTargets();
  glReadPixels(0, 0, image.width, image.height, GL_RGBA, GL_UNSIGNED_BYTE, image.bytes.data());
  leaveTarget();
  return image;
}

void FrameTextures::release(TextureId id) {
  pool_.release(std::exchange(slots_[id].gl, {}));
  slots_[id].multisampled = {};
}

FrameTextures::Multisampled FrameTextures::makeMultisampled(PixelSize size) {
  Multisampled multisampled{makeRenderbuffer(), makeRenderbuffer(), makeFramebuffer()};
  glBindFramebuffer(GL_FRAMEBUFFER, multisampled.framebuffer.name());
  const auto attach = [&](const GlObject& buffer, GLenum format, GLenum point) {
    glBindRenderbuffer(GL_RENDERBUFFER, buffer.name());
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, kSamples, format, size.width, size.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, buffer.name());
  };
  attach(multisampled.color, GL_RGBA8, GL_COLOR_ATTACHMENT0);
  attach(multisampled.depth, GL_DEPTH24_STENCIL8, GL_DEPTH_STENCIL_ATTACHMENT);
  clearDepth();
  return multisampled;
}

void FrameTextures::blit(TextureId id, const PixelRect& bounds, GLenum role) {
  const PixelRect& target = frame_.textures[id].bounds;
  const auto [left, top, right, bottom] = bounds.moved(-target.left, -target.top);
  leaveTarget();
  bindTarget(id);
  glBindFramebuffer(role, slots_[id].multisampled.framebuffer.name());
  glBlitFramebuffer(left, top, right, bottom, left, top, right, bottom, GL_COLOR_BUFFER_BIT,
                    GL_NEAREST);
  leaveTarget();
}

void FrameTextures::enter3d(TextureId id, const PixelRect& bounds, bool clearsDepth) {
  Multisampled& multisampled = slots_[id].multisampled;
  if (multisampled.framebuffer.name() == 0) {
    multisampled = makeMultisampled(sizeOf(frame_.textures[id].bounds));
  }
  blit(id, bounds, GL_DRAW_FRAMEBUFFER);
  if (clearsDepth) clearDepth();
}

void FrameTextures::bindMultisampled(TextureId id) {
  const PixelRect& bounds = frame_.textures[id].bounds;
  glBindFramebuffer(GL_FRAMEBUFFER, slots_[id].multisampled.framebuffer.name());
  glViewport(0, 0, bounds.width(), bounds.height());
  leaveTarget();
}

void FrameTextures::leave3d(TextureId id, const PixelRect& bounds) {
  blit(id, bounds, GL_READ_FRAMEBUFFER);
}

}  // namespace offstage::renderer
