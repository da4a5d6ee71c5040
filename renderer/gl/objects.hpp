#pragma once

#include <glad/gl.h>

#include <initializer_list>
#include <string_view>
#include <utility>

namespace offstage {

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
GlObject makeTexture();
GlObject makeVertexArray();

// Each stage is the version, `defines`, then its own sources.
GlObject linkProgram(std::string_view defines, std::initializer_list<std::string_view> vertex,
                     std::initializer_list<std::string_view> fragment);

// GL takes offsets into a buffer as pointers.
inline const void* bufferOffset(size_t bytes) {
  return reinterpret_cast<const void*>(bytes);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace offstage
