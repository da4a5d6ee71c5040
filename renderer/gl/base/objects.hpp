#pragma once

#include <glad/gl.h>

#include <span>
#include <utility>

namespace offstage::renderer {

// Uploads and copies bind here, so that they disturb no texture that a draw reads.
constexpr GLenum kScratchUnit = GL_TEXTURE7;

// Owns the name of a GL object.
class GlObject {
 public:
  using Deleter = void (*)(GLuint);

  GlObject() = default;
  GlObject(GLuint name, Deleter deleter) : name_(name), deleter_(deleter) {}
  GlObject(GlObject&& other) noexcept { *this = std::move(other); }
  GlObject& operator=(GlObject&& other) noexcept {
    std::swap(name_, other.name_);
    std::swap(deleter_, other.deleter_);
    return *this;
  }
  ~GlObject() {
    if (name_ != 0) deleter_(name_);
  }

  GLuint name() const { return name_; }

 private:
  GLuint name_ = 0;
  Deleter deleter_ = nullptr;
};

GlObject makeBuffer();
GlObject makeFramebuffer();
GlObject makeQuery();
GlObject makeRenderbuffer();
GlObject makeTexture();
GlObject makeVertexArray();

// Vertices and indices, with the array object that holds their layout.
class GlGeometry {
 public:
  void bind() const;
  void upload(std::span<const std::byte> vertices, std::span<const uint32_t> indices) const;

 private:
  GlObject array_ = makeVertexArray();
  GlObject vertices_ = makeBuffer();
  GlObject indices_ = makeBuffer();
};

// GL takes offsets into a buffer as pointers.
inline const void* bufferOffset(size_t bytes) {
  return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace offstage::renderer
