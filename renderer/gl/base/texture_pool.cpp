#include "renderer/gl/base/texture_pool.hpp"

#include <algorithm>
#include <bit>

namespace offstage::renderer {
namespace {

constexpr int64_t kSpareBudget = 17 << 20;
constexpr size_t kMostSpares = 64;
constexpr int kSizeStep = 64;

}  // namespace

GlTexture makeGlTexture(PixelSize size, int channels) {
  GlTexture texture{makeTexture(), {}, size, channels};
  glBindTexture(GL_TEXTURE_RECTANGLE, texture.texture.name());
  glTexImage2D(GL_TEXTURE_RECTANGLE, 0, channels == 1 ? GL_R8 : GL_RGBA8, size.width, size.height,
               0, channels == 1 ? GL_RED : GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
  // Only masks have one channel, and they are never filtered.
  if (channels == 1) {
    glTexParameteri(GL_TEXTURE_RECTANGLE, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_RECTANGLE, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  }
  return texture;
}

void bindFramebufferOf(GlTexture& texture) {
  const bool isNew = texture.framebuffer.name() == 0;
  if (isNew) texture.framebuffer = makeFramebuffer();
  glBindFramebuffer(GL_FRAMEBUFFER, texture.framebuffer.name());
  if (isNew) glFramebufferTexture(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture.texture.name(), 0);
}

GlTexture TexturePool::acquire(PixelSize size, int channels) {
  const auto roundUp = [&](int side) {
    int rounded = (side + kSizeStep - 1) / kSizeStep * kSizeStep;
    // For each side that is a power of two, llvmpipe would compile the shader that reads it again.
    if (std::has_single_bit(static_cast<unsigned>(rounded))) rounded += side < rounded ? -1 : 1;
    return std::min(rounded, maxSide_);
  };
  const PixelSize rounded{roundUp(size.width), roundUp(size.height)};
  const auto spare = std::find_if(spare_.rbegin(), spare_.rend(), [&](const GlTexture& texture) {
    return texture.channels == channels && texture.size.width >= size.width &&
           texture.size.height >= size.height && texture.size.area() <= 2 * rounded.area();
  });
  if (spare != spare_.rend()) {
    GlTexture texture = std::move(*spare);
    spare_.erase(std::next(spare).base());
    spareBytes_ -= texture.byteSize();
    glBindTexture(GL_TEXTURE_RECTANGLE, texture.texture.name());
    return texture;
  }
  return makeGlTexture(rounded, channels);
}

void TexturePool::release(GlTexture texture) {
  if (texture.channels == 0 || texture.byteSize() > kSpareBudget) return;
  spareBytes_ += texture.byteSize();
  spare_.push_back(std::move(texture));
  while (spareBytes_ > kSpareBudget || spare_.size() > kMostSpares) {
    spareBytes_ -= spare_.front().byteSize();
    spare_.erase(spare_.begin());
  }
}

}  // namespace offstage::renderer
