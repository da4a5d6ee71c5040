// Preloaded into offstage, this lists pretended GPUs in place of the machine's own. llvmpipe draws
// for them all. MOCK_GPUS has a letter for each:
//
//   g  A good one.
//   n  One that refuses to be asked for reset notification.
//   o  One that is too old for OpenGL 3.3.
//   e  One without GL_ARB_sample_shading.
//   s  One on which the driver falls back to software.
//   x  One that cannot be started.
//
// Reading a picture 13 pixels wide resets the device, and one of 14 runs out of memory.
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <dlfcn.h>
#include <glad/gl.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>
#include <string>
#include <string_view>
#include <vector>

namespace {

constexpr int kWidthThatResets = 13;
constexpr int kWidthThatRunsOut = 14;

struct MockContext {
  bool notifies = false;
  bool lost = false;
  std::vector<GLenum> errors;  // The last is given first.
};

struct MockDriver {
  // A device's handle is the address of its letter.
  std::string gpus = std::getenv("MOCK_GPUS") != nullptr ? std::getenv("MOCK_GPUS") : "";
  const char* opened = nullptr;  // Null for the CPU.
  std::string renderer;
  MockContext context;

  bool is(char kind) const { return opened != nullptr && *opened == kind; }
  bool isHardware() const { return opened != nullptr && !is('s'); }
  bool lists(const void* device) const {
    return std::ranges::any_of(gpus, [&](const char& letter) { return &letter == device; });
  }
};

MockDriver& driver() {
  static MockDriver state;
  return state;
}

template <typename Function>
Function nextExported(const char* name) {
  return reinterpret_cast<Function>(dlsym(RTLD_NEXT, name));
}

template <typename Function>
Function real(const char* name) {
  return reinterpret_cast<Function>(
      nextExported<PFNEGLGETPROCADDRESSPROC>("eglGetProcAddress")(name));
}

const char* describeDevice(EGLDeviceEXT device, EGLint name) {
  if (driver().lists(device)) return "EGL_EXT_device_drm";
  return real<PFNEGLQUERYDEVICESTRINGEXTPROC>("eglQueryDeviceStringEXT")(device, name);
}

EGLDeviceEXT softwareDevice() {
  std::array<EGLDeviceEXT, 64> all{};
  EGLint count = 0;
  real<PFNEGLQUERYDEVICESEXTPROC>("eglQueryDevicesEXT")(all.size(), all.data(), &count);
  for (EGLint i = 0; i < count; ++i) {
    const char* extensions = describeDevice(all[i], EGL_EXTENSIONS);
    if (extensions != nullptr && std::strstr(extensions, "device_software") != nullptr)
      return all[i];
  }
  std::abort();
}

EGLBoolean listDevices(EGLint /*room*/, EGLDeviceEXT* devices, EGLint* count) {
  *count = 0;
  for (char& letter : driver().gpus) devices[(*count)++] = &letter;
  devices[(*count)++] = softwareDevice();
  return EGL_TRUE;
}

EGLDisplay displayOf(EGLenum platform, void* device, const EGLint* attributes) {
  driver().opened = driver().lists(device) ? static_cast<const char*>(device) : nullptr;
  if (driver().is('x')) return EGL_NO_DISPLAY;
  return real<PFNEGLGETPLATFORMDISPLAYEXTPROC>("eglGetPlatformDisplayEXT")(
      platform, softwareDevice(), attributes);
}

const GLubyte* getString(GLenum name) {
  MockDriver& mock = driver();
  if (name != GL_RENDERER || !mock.isHardware())
    return real<PFNGLGETSTRINGPROC>("glGetString")(name);
  mock.renderer = "Mock GPU " + std::to_string(mock.opened - mock.gpus.data());
  return reinterpret_cast<const GLubyte*>(mock.renderer.c_str());
}

const GLubyte* getExtension(GLenum name, GLuint index) {
  const GLubyte* text = real<PFNGLGETSTRINGIPROC>("glGetStringi")(name, index);
  const bool hidden = driver().is('e') && std::string_view(reinterpret_cast<const char*>(text)) ==
                                              "GL_ARB_sample_shading";
  return hidden ? reinterpret_cast<const GLubyte*>("GL_MOCK_nothing") : text;
}

// A GPU need not interpolate a constant exactly. This one makes a shader that relies on it fail.
void shaderSource(GLuint shader, GLsizei count, const GLchar* const* texts, const GLint* lengths) {
  if (driver().isHardware() && std::strstr(texts[0], "CONSTANT noperspective") != nullptr) {
    driver().context.errors.push_back(GL_INVALID_OPERATION);
  }
  real<PFNGLSHADERSOURCEPROC>("glShaderSource")(shader, count, texts, lengths);
}

// A lost context reads nothing, and raises no error.
void readPixels(GLint x, GLint y, GLsizei width, GLsizei height, GLenum format, GLenum type,
                void* pixels) {
  MockContext& context = driver().context;
  if (width == kWidthThatResets) context.lost = true;
  if (width == kWidthThatRunsOut) context.errors = {GL_OUT_OF_MEMORY, GL_INVALID_OPERATION};
  if (context.lost) return;
  real<PFNGLREADPIXELSPROC>("glReadPixels")(x, y, width, height, format, type, pixels);
}

GLenum getError() {
  std::vector<GLenum>& errors = driver().context.errors;
  if (errors.empty()) return real<PFNGLGETERRORPROC>("glGetError")();
  const GLenum error = errors.back();
  errors.pop_back();
  return error;
}

GLenum resetStatus() {
  const MockContext& context = driver().context;
  return context.lost && context.notifies ? GL_GUILTY_CONTEXT_RESET : GL_NO_ERROR;
}

}  // namespace

// The parameters have EGL's own names.
// NOLINTBEGIN(readability-identifier-naming)
EGLContext eglCreateContext(EGLDisplay dpy, EGLConfig config, EGLContext share_context,
                            const EGLint* attrib_list) {
  bool notifies = false;
  for (const EGLint* pair = attrib_list; pair[0] != EGL_NONE; pair += 2) {
    notifies = notifies || (pair[0] == EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY &&
                            pair[1] == EGL_LOSE_CONTEXT_ON_RESET);
  }
  if (driver().is('o') || (driver().is('n') && notifies)) return EGL_NO_CONTEXT;
  driver().context = {.notifies = notifies};
  return nextExported<PFNEGLCREATECONTEXTPROC>("eglCreateContext")(dpy, config, share_context,
                                                                   attrib_list);
}
// NOLINTEND(readability-identifier-naming)

__eglMustCastToProperFunctionPointerType eglGetProcAddress(const char* procname) {
  using Function = __eglMustCastToProperFunctionPointerType;
  const std::string_view name = procname;
  if (name == "eglQueryDevicesEXT") return reinterpret_cast<Function>(listDevices);
  if (name == "eglQueryDeviceStringEXT") return reinterpret_cast<Function>(describeDevice);
  if (name == "eglGetPlatformDisplayEXT") return reinterpret_cast<Function>(displayOf);
  if (name == "glGetString") return reinterpret_cast<Function>(getString);
  if (name == "glGetStringi") return reinterpret_cast<Function>(getExtension);
  if (name == "glShaderSource") return reinterpret_cast<Function>(shaderSource);
  if (name == "glReadPixels") return reinterpret_cast<Function>(readPixels);
  if (name == "glGetError") return reinterpret_cast<Function>(getError);
  if (name.starts_with("glGetGraphicsResetStatus")) return reinterpret_cast<Function>(resetStatus);
  return real<Function>(procname);
}
