#include "tests/renderer/gl/gl_spy.hpp"

#include <array>
#include <string_view>

#include "tests/harness/rendering.hpp"

namespace offstage {
namespace {

GLint integerOf(GLenum name) {
  GLint value = 0;
  glGetIntegerv(name, &value);
  return value;
}

GLuint boundTexture(GLenum target) {
  return integerOf(target == GL_TEXTURE_2D ? GL_TEXTURE_BINDING_2D : GL_TEXTURE_BINDING_RECTANGLE);
}

GLint colorAttachment(GLenum framebuffer, GLenum property) {
  GLint value = 0;
  glGetFramebufferAttachmentParameteriv(framebuffer, GL_COLOR_ATTACHMENT0, property, &value);
  return value;
}

// A plain function can stand in for one of GL's, so what it needs is static.
template <auto& Slot, typename Function>
struct StandIn;

template <auto& Slot, typename... Arguments>
struct StandIn<Slot, void (*)(Arguments...)> {
  static void call(Arguments... arguments) {
    real(arguments...);
    after(arguments...);
  }

  static inline void (*real)(Arguments...) = nullptr;
  static inline std::function<void(Arguments...)> after;
};

}  // namespace

template <auto& Slot, typename After>
void GlSpy::watch(After after) {
  using Watcher = StandIn<Slot, std::remove_reference_t<decltype(Slot)>>;
  Watcher::after = [this, after](auto... arguments) {
    if (watching_) after(arguments...);
  };
  Watcher::real = std::exchange(Slot, Watcher::call);
  restore_.emplace_back([] { Slot = Watcher::real; });
}

GlSpy::GlSpy() {
  // A new context loads GL's functions again, so it must come first.
  forgetRenderer();
  renderList({1, 1}, "");

  watch<glDrawElements>(
      [this](GLenum, GLsizei count, GLenum, const void* offset) { addDraw(&count, &offset, 1); });
  watch<glMultiDrawElements>([this](GLenum, const GLsizei* counts, GLenum,
                                    const void* const* offsets,
                                    GLsizei pieces) { addDraw(counts, offsets, pieces); });
  watch<glClear>([this](GLbitfield) { paintTarget(); });
  const auto writeBound = [this](GLenum target, auto...) { write(boundTexture(target)); };
  watch<glTexSubImage2D>(writeBound);
  watch<glCopyTexSubImage2D>(writeBound);
  watch<glTexImage2D>([this](GLenum target, GLint, GLint, GLsizei, GLsizei, GLint, GLenum, GLenum,
                             const void* pixels) {
    if (pixels != nullptr) write(boundTexture(target));
  });
  // This copies a whole painting, which is then finished with.
  watch<glCopyTexImage2D>([this](GLenum target, auto...) {
    read(colorAttachment(GL_READ_FRAMEBUFFER, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME));
    write(boundTexture(target));
  });
  watch<glRenderbufferStorageMultisample>(
      [this](auto...) { ++renderbufferVersions_[integerOf(GL_RENDERBUFFER_BINDING)]; });
  watch<glLinkProgram>([this](GLuint program) {
    ++links;
    livePrograms.insert(program);
  });
  watch<glDeleteProgram>([this](GLuint program) { livePrograms.erase(program); });
}

// Its programs would go on calling the stand-in for glDeleteProgram.
GlSpy::~GlSpy() {
  forgetRenderer();
  for (const auto& restore : restore_) restore();
}

void GlSpy::clear() {
  draws.clear();
  painted.clear();
  sampled.clear();
  textures_.clear();
  links = 0;
}

void GlSpy::withoutWatching(const std::function<void()>& action) {
  watching_ = false;
  action();
  watching_ = true;
}

GlSpy::Contents GlSpy::write(GLuint texture) {
  History& history = textures_[texture];
  if (std::exchange(history.read, false)) ++history.version;
  return {Contents::Kind::Texture, texture, history.version};
}

GlSpy::Contents GlSpy::read(GLuint texture) {
  History& history = textures_.at(texture);
  history.read = true;
  return {Contents::Kind::Texture, texture, history.version};
}

GlSpy::Contents GlSpy::paintTarget() {
  Contents target;
  if (integerOf(GL_DRAW_FRAMEBUFFER_BINDING) != 0) {
    const GLuint name = colorAttachment(GL_DRAW_FRAMEBUFFER, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME);
    const GLint type = colorAttachment(GL_DRAW_FRAMEBUFFER, GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE);
    target = type == GL_TEXTURE
                 ? write(name)
                 : Contents{Contents::Kind::Multisampled, name, renderbufferVersions_[name]};
  }
  painted.insert(target);
  return target;
}

void GlSpy::readSamplers(GLint program) {
  const GLint activeUnit = integerOf(GL_ACTIVE_TEXTURE);
  GLint uniforms = 0;
  glGetProgramiv(program, GL_ACTIVE_UNIFORMS, &uniforms);
  for (GLint i = 0; i < uniforms; ++i) {
    std::array<char, 64> name{};
    GLint size = 0;
    GLenum type = 0;
    glGetActiveUniform(program, i, name.size(), nullptr, &size, &type, name.data());
    if (type != GL_SAMPLER_2D && type != GL_SAMPLER_2D_RECT) continue;
    GLint unit = 0;
    glGetUniformiv(program, glGetUniformLocation(program, name.data()), &unit);
    glActiveTexture(GL_TEXTURE0 + unit);
    const GLuint texture =
        boundTexture(type == GL_SAMPLER_2D ? GL_TEXTURE_2D : GL_TEXTURE_RECTANGLE);
    // A general shader has a blank texture on each unit that it does not need.
    if (draws.back().general && !textures_.contains(texture)) continue;
    // A mesh's texture may have been uploaded for an earlier frame.
    if (type == GL_SAMPLER_2D && texture != 0) textures_.try_emplace(texture);
    const Contents contents = read(texture);
    if (std::string_view(name.data()) != "uBackdrop") sampled.insert(contents);
  }
  glActiveTexture(activeUnit);
}

void GlSpy::addDraw(const GLsizei* counts, const void* const* offsets, GLsizei pieces) {
  std::vector<uint32_t> indices;
  for (GLsizei i = 0; i < pieces; ++i) {
    indices.resize(indices.size() + counts[i]);
    glGetBufferSubData(GL_ELEMENT_ARRAY_BUFFER, reinterpret_cast<GLintptr>(offsets[i]),
                       counts[i] * sizeof(uint32_t), &indices[indices.size() - counts[i]]);
  }
  const GLint program = integerOf(GL_CURRENT_PROGRAM);
  draws.push_back({paintTarget(), program, glGetFragDataIndex(program, "oCovered") == 1,
                   std::ssize(std::set(indices.begin(), indices.end())), std::ssize(indices) / 3});
  readSamplers(program);
}

}  // namespace offstage
