#include "renderer/gl/base/context.hpp"

#include <EGL/egl.h>
#include <fmt/core.h>
#include <glad/gl.h>

#include <algorithm>
#include <array>
#include <utility>

#include "protocol/base/error.hpp"
#include "renderer/gl/base/libegl.hpp"

namespace offstage::renderer {
namespace {

[[noreturn]] void failDevice(const std::string& cause) {
  throw Error(ErrorCode::DeviceUnavailable, cause);
}

void requireEgl(bool done, std::string_view action) {
  if (!done) failDevice(fmt::format("EGL could not {} (error {:#x})", action, libegl().getError()));
}

EGLConfig chooseConfig(EGLDisplay display) {
  // clang-format off
  const std::array<EGLint, 13> wanted{
      EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
      EGL_RED_SIZE, 8, EGL_BLUE_SIZE, 8, EGL_GREEN_SIZE, 8, EGL_ALPHA_SIZE, 8,
      EGL_NONE};
  // clang-format on
  std::array<EGLConfig, 256> configs{};
  EGLint count = 0;
  libegl().chooseConfig(display, wanted.data(), configs.data(), configs.size(), &count);
  // EGL takes the sizes as minimums and lists deeper colour first.
  for (EGLint i = 0; i < count; ++i) {
    EGLint bits = 0;
    libegl().getConfigAttrib(display, configs[i], EGL_BUFFER_SIZE, &bits);
    if (bits == 32) return configs[i];
  }
  failDevice("the device has no RGBA8 pbuffer for OpenGL");
}

EGLContext createContext(EGLDisplay display, EGLConfig config) {
  // clang-format off
  std::array<EGLint, 9> wanted{
      EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
      EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
      EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, EGL_LOSE_CONTEXT_ON_RESET, EGL_NONE};
  // clang-format on
  EGLContext context = libegl().createContext(display, config, EGL_NO_CONTEXT, wanted.data());
  if (context != EGL_NO_CONTEXT) return context;
  // A driver that cannot report resets refuses to be asked.
  *std::ranges::find(wanted, EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY) = EGL_NONE;
  return libegl().createContext(display, config, EGL_NO_CONTEXT, wanted.data());
}

std::string glString(GLenum name) {
  const GLubyte* text = glGetString(name);
  if (text == nullptr) failDevice("the device does not say what it is");
  return reinterpret_cast<const char*>(text);
}

// EGL still lists a device as hardware when Mesa falls back to software on it, or when it is a
// virtual one that software stands behind. Only the renderer's name tells.
bool isSoftware(std::string_view renderer) {
  constexpr std::array kNames{"llvmpipe", "softpipe", "Software Rasterizer", "SwiftShader",
                              "Microsoft Basic Render Driver"};
  return std::ranges::any_of(
      kNames, [&](const char* name) { return renderer.find(name) != std::string_view::npos; });
}

bool wasReset() {
  if (GLAD_GL_KHR_robustness != 0) return glGetGraphicsResetStatus() != GL_NO_ERROR;
  return GLAD_GL_ARB_robustness != 0 && glGetGraphicsResetStatusARB() != GL_NO_ERROR;
}

}  // namespace

// The display is left open: it belongs to the process, and other contexts may be using it.
struct GlContext::Handles {
  ~Handles() {
    if (context == EGL_NO_CONTEXT) return;
    library->makeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    library->destroySurface(display, surface);
    library->destroyContext(display, context);
  }

  const Libegl* library = &libegl();
  EGLDisplay display = EGL_NO_DISPLAY;
  EGLConfig config = nullptr;
  EGLContext context = EGL_NO_CONTEXT;
  EGLSurface surface = EGL_NO_SURFACE;
};

GlContext::GlContext(void* display) : egl_(std::make_unique<Handles>()) {
  egl_->display = display;
  requireEgl(libegl().bindApi(EGL_OPENGL_API) == EGL_TRUE, "provide OpenGL");
  egl_->config = chooseConfig(display);
  egl_->context = createContext(display, egl_->config);
  requireEgl(egl_->context != EGL_NO_CONTEXT, "create an OpenGL 3.3 core context");
  resize({1, 1});
  requireEgl(gladLoadGL(libegl().getProcAddress) != 0, "load OpenGL");

  info_.vendor = glString(GL_VENDOR);
  info_.renderer = glString(GL_RENDERER);
  info_.version = glString(GL_VERSION);
  info_.kind = isSoftware(info_.renderer) ? DeviceKind::Cpu : DeviceKind::Gpu;
  glGetIntegerv(GL_MAX_RECTANGLE_TEXTURE_SIZE, &info_.maxSide);
}

GlContext::~GlContext() = default;

void GlContext::resize(PixelSize size) {
  if (size == size_) return;
  const std::array<EGLint, 5> shape{EGL_WIDTH, size.width, EGL_HEIGHT, size.height, EGL_NONE};
  EGLSurface surface = libegl().createPbufferSurface(egl_->display, egl_->config, shape.data());
  requireEgl(surface != EGL_NO_SURFACE,
             fmt::format("create a pbuffer of {}x{}", size.width, size.height));
  const bool current =
      libegl().makeCurrent(egl_->display, surface, surface, egl_->context) == EGL_TRUE;
  if (current) std::swap(surface, egl_->surface);
  if (surface != EGL_NO_SURFACE) libegl().destroySurface(egl_->display, surface);
  requireEgl(current, "draw on the pbuffer");
  size_ = size;
}

void checkGl() {
  // A driver may keep a flag for each error, and gives one a call. A lost context may never stop.
  constexpr int kMostErrors = 32;
  bool lost = wasReset();
  bool outOfMemory = false;
  std::string codes;
  for (int i = 0; i < kMostErrors; ++i) {
    const GLenum error = glGetError();
    if (error == GL_NO_ERROR) break;
    lost = lost || error == GL_CONTEXT_LOST;
    outOfMemory = outOfMemory || error == GL_OUT_OF_MEMORY;
    codes += fmt::format(" {:#x}", error);
  }
  // Other errors follow from these two.
  if (lost) failDevice("the device was reset, and lost what it had drawn");
  if (outOfMemory) failDevice("the device ran out of memory");
  if (!codes.empty()) throw Error(ErrorCode::Internal, "GL error" + codes);
}

}  // namespace offstage::renderer
