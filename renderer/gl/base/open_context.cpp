#include "renderer/gl/base/open_context.hpp"

#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <fmt/core.h>
#include <glad/gl.h>

#include <array>
#include <cstdlib>
#include <vector>

#include "protocol/base/error.hpp"
#include "renderer/gl/base/libegl.hpp"

namespace offstage::renderer {
namespace {

[[noreturn]] void failWithoutMesa(std::string_view cause) {
  throw Error(ErrorCode::DeviceUnavailable,
              fmt::format("{}; install libegl-mesa0 and libgl1-mesa-dri", cause));
}

template <typename Function>
Function eglFunction(const char* name) {
  const auto function = reinterpret_cast<Function>(libegl().getProcAddress(name));
  if (function == nullptr) failWithoutMesa(fmt::format("EGL has no {}", name));
  return function;
}

std::vector<EGLDeviceEXT> findDevices(bool hardware) {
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
    if (software != hardware) found.push_back(all[i]);
  }
  return found;
}

// A GPU can be listed once by each driver, and only its own can start it.
EGLDisplay startDisplay(EGLDeviceEXT device) {
  const auto displayOf = eglFunction<PFNEGLGETPLATFORMDISPLAYEXTPROC>("eglGetPlatformDisplayEXT");
  EGLDisplay display = displayOf(EGL_PLATFORM_DEVICE_EXT, device, nullptr);
  return libegl().initialize(display, nullptr, nullptr) == EGL_TRUE ? display : EGL_NO_DISPLAY;
}

bool isGpu(const GlContext& context) { return context.info().kind == DeviceKind::Gpu; }

// A context on a hardware device, or why there is none.
struct GpuAttempt {
  std::unique_ptr<GlContext> context;
  std::string fault;
};

GpuAttempt tryGpu(EGLDisplay display) {
  try {
    return {std::make_unique<GlContext>(display)};
  } catch (const Error& error) {
    return {nullptr, error.detail};
  }
}

[[noreturn]] void failGpu(int index, std::string_view cause) {
  throw errorWithAdvice(ErrorCode::DeviceUnavailable, Advice::CpuDevice,
                        fmt::format("GPU {} cannot be opened: {}, or <advice>", index, cause));
}

// GPUs are numbered among the devices that start and do not render in software. One that is too
// old keeps its number.
std::unique_ptr<GlContext> openNumberedGpu(int index) {
  const std::vector<EGLDeviceEXT> devices = findDevices(true);
  std::string fallback;
  int number = 0;
  for (EGLDeviceEXT device : devices) {
    EGLDisplay display = startDisplay(device);
    if (display == EGL_NO_DISPLAY) continue;
    GpuAttempt attempt = tryGpu(display);
    if (attempt.context && !isGpu(*attempt.context)) {
      fallback = ", and a driver fell back to software, " + attempt.context->info().renderer;
    } else if (number++ == index) {
      if (!attempt.context) failGpu(index, attempt.fault + ". Choose another GPU");
      return std::move(attempt.context);
    }
    attempt.context.reset();
    libegl().terminate(display);
  }
  failGpu(index, fmt::format("EGL lists {} hardware devices{}. Check the driver's EGL library and "
                             "the permissions of /dev/dri or /dev/nvidia*",
                             devices.size(), fallback));
}

// The first that can draw every document, or null.
std::unique_ptr<GlContext> openCapableGpu() {
  for (EGLDeviceEXT device : findDevices(true)) {
    EGLDisplay display = startDisplay(device);
    if (display == EGL_NO_DISPLAY) continue;
    std::unique_ptr<GlContext> context = tryGpu(display).context;
    // A clipped mesh needs the extension.
    if (context && isGpu(*context) && GLAD_GL_ARB_sample_shading != 0) return context;
    context.reset();
    libegl().terminate(display);
  }
  return nullptr;
}

std::unique_ptr<GlContext> openCpu() {
  for (EGLDeviceEXT device : findDevices(false)) {
    EGLDisplay display = startDisplay(device);
    if (display != EGL_NO_DISPLAY) return std::make_unique<GlContext>(display);
  }
  failWithoutMesa("Mesa's software renderer cannot be opened");
}

}  // namespace

std::unique_ptr<GlContext> openContext(const DeviceChoice& choice) {
  // These come first, because a hardware device may turn out to be llvmpipe too.
  // It would start a thread for each of the host's cores, whatever our share of them is.
  setenv("LP_NUM_THREADS", std::to_string(choice.threads).c_str(), 0);
  // Mesa 22's disk cache ignores this setting, and code compiled for another width corrupts memory.
  if (getenv("LP_NATIVE_VECTOR_WIDTH") != nullptr) setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);

  if (choice.kind == DeviceChoice::Kind::Gpu) return openNumberedGpu(choice.index);
  if (choice.kind == DeviceChoice::Kind::Auto) {
    if (std::unique_ptr<GlContext> context = openCapableGpu()) return context;
  }
  return openCpu();
}

}  // namespace offstage::renderer
