#include "renderer/gl/context.hpp"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <fmt/core.h>
#include <glad/gl.h>

#include <array>
#include <cstdlib>
#include <utility>
#include <vector>

#include "protocol/base/error.hpp"

namespace offstage::renderer {
namespace {

[[noreturn]] void failDevice(const std::string& cause) {
  throw Error(ErrorCode::DeviceUnavailable, cause);
}

void requireEgl(bool done, std::string_view action) {
  if (!done) failDevice(fmt::format("EGL could not {} (error {:#x})", action, eglGetError()));
}

template <typename Function>
Function eglFunction(const char* name) {
  const auto function = reinterpret_cast<Function>(eglGetProcAddress(name));
  if (function == nullptr) {
    failDevice(fmt::format("EGL has no {}; install libegl-mesa0 and libgl1-mesa-dri", name));
  }
  return function;
}

std::vector<EGLDeviceEXT> findDevices(bool gpus) {
  std::array<EGLDeviceEXT, 64> all{};
  EGLint count = 0;
  eglFunction<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT")(all.size(), all.data(), &count);
  const auto describe = eglFunction<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT");
  std::vector<EGLDeviceEXT> found;
  for (EGLint i = 0; i < count; ++i) {
    const char* extensions = describe(all[i], EGL_EXTENSIONS);
    const bool software =
        extensions != nullptr &&
        std::string_view(extensions).find("EGL_MESA_device_software") != std::string_view::npos;
    if (software != gpus) found.push_back(all[i]);
  }
  return found;
}

// The device at `index` among those that start. A GPU can be listed once by each driver, and only
// its own can start it.
EGLDisplay openDisplay(const std::vector<EGLDeviceEXT>& devices, int index) {
  const auto displayOf = eglFunction<PFNEGLGETPLATFORMDISPLAYEXTPROC>("eglGetPlatformDisplayEXT");
  for (EGLDeviceEXT device : devices) {
    EGLDisplay display = displayOf(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
    if (eglInitialize(display, nullptr, nullptr) == EGL_TRUE && index-- == 0) return display;
  }
  return EGL_NO_DISPLAY;
}

EGLDisplay openGpu(const DeviceChoice& choice) {
  const std::vector<EGLDeviceEXT> gpus = findDevices(true);
  EGLDisplay display = openDisplay(gpus, choice.index);
  if (display == EGL_NO_DISPLAY && choice.kind == DeviceChoice::Kind::Gpu) {
    throw errorWithAdvice(
        ErrorCode::DeviceUnavailable, Advice::CpuDevice,
        fmt::format("GPU {} cannot be opened: EGL lists {} hardware devices. Check the driver's "
                    "EGL library "
                    "and the permissions of /dev/dri or /dev/nvidia*, or <advice>",
                    choice.index, gpus.size()));
  }
  return display;
}

EGLDisplay openCpu(const DeviceChoice& choice) {
  // llvmpipe would start a thread for each of the host's cores, whatever our share of them is.
  setenv("LP_NUM_THREADS", std::to_string(choice.threads).c_str(), 0);
  // Mesa 22's disk cache ignores this setting, and code compiled for another width corrupts memory.
  if (getenv("LP_NATIVE_VECTOR_WIDTH") != nullptr) setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
  EGLDisplay display = openDisplay(findDevices(false), 0);
  if (display == EGL_NO_DISPLAY) {
    failDevice(
        "Mesa's software renderer cannot be opened; install libegl-mesa0 and libgl1-mesa-dri");
  }
  return display;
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
  eglChooseConfig(display, wanted.data(), configs.data(), configs.size(), &count);
  // EGL takes the sizes as minimums and lists deeper colour first.
  for (EGLint i = 0; i < count; ++i) {
    EGLint bits = 0;
    eglGetConfigAttrib(display, configs[i], EGL_BUFFER_SIZE, &bits);
    if (bits == 32) return configs[i];
  }
  failDevice("the device has no RGBA8 pbuffer for OpenGL");
}

std::string glString(GLenum name) { return reinterpret_cast<const char*>(glGetString(name)); }

}  // namespace

// The display is left open: it belongs to the process, and other contexts may be using it.
struct GlContext::Handles {
  ~Handles() {
    if (context == EGL_NO_CONTEXT) return;
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroySurface(display, surface);
    eglDestroyContext(display, context);
  }

  EGLDisplay display = EGL_NO_DISPLAY;
  EGLConfig config = nullptr;
  EGLContext context = EGL_NO_CONTEXT;
  EGLSurface surface = EGL_NO_SURFACE;
};

GlContext::GlContext(const DeviceChoice& choice) : egl_(std::make_unique<Handles>()) {
  if (choice.kind != DeviceChoice::Kind::Cpu) egl_->display = openGpu(choice);
  info_.gpu = egl_->display != EGL_NO_DISPLAY;
  if (!info_.gpu) egl_->display = openCpu(choice);

  requireEgl(eglBindAPI(EGL_OPENGL_API) == EGL_TRUE, "provide OpenGL");
  egl_->config = chooseConfig(egl_->display);
  // clang-format off
  const std::array<EGLint, 7> version{
      EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
      EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
  // clang-format on
  egl_->context = eglCreateContext(egl_->display, egl_->config, EGL_NO_CONTEXT, version.data());
  requireEgl(egl_->context != EGL_NO_CONTEXT, "create an OpenGL 3.3 core context");
  resize({1, 1});
  requireEgl(gladLoadGL(eglGetProcAddress) != 0, "load OpenGL");

  info_.vendor = glString(GL_VENDOR);
  info_.renderer = glString(GL_RENDERER);
  info_.version = glString(GL_VERSION);
  glGetIntegerv(GL_MAX_RECTANGLE_TEXTURE_SIZE, &info_.maxSide);
}

GlContext::~GlContext() = default;

void GlContext::resize(PixelSize size) {
  if (size == size_) return;
  const std::array<EGLint, 5> shape{EGL_WIDTH, size.width, EGL_HEIGHT, size.height, EGL_NONE};
  EGLSurface surface = eglCreatePbufferSurface(egl_->display, egl_->config, shape.data());
  requireEgl(surface != EGL_NO_SURFACE,
             fmt::format("create a pbuffer of {}x{}", size.width, size.height));
  const bool current = eglMakeCurrent(egl_->display, surface, surface, egl_->context) == EGL_TRUE;
  if (current) std::swap(surface, egl_->surface);
  if (surface != EGL_NO_SURFACE) eglDestroySurface(egl_->display, surface);
  requireEgl(current, "draw on the pbuffer");
  size_ = size;
}

void checkGl() {
  const GLenum error = glGetError();
  if (error == GL_OUT_OF_MEMORY) failDevice("the device ran out of memory");
  if (error != GL_NO_ERROR) throw Error(ErrorCode::Internal, fmt::format("GL error {:#x}", error));
}

}  // namespace offstage::renderer
