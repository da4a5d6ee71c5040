#include "renderer/gl/base/libegl.hpp"

#include <dlfcn.h>

#include "protocol/base/error.hpp"

namespace offstage::renderer {
namespace {

// Not by the library's handle, which would bypass a tracer that was preloaded in front of it.
template <typename Function>
void findInEgl(Function*& function, const char* name) {
  function = reinterpret_cast<Function*>(::dlsym(RTLD_DEFAULT, name));
  if (function != nullptr) return;
  throw Error(ErrorCode::DeviceUnavailable,
              "libEGL.so.1 cannot be opened; install libegl1, libegl-mesa0 and libgl1-mesa-dri");
}

}  // namespace

const Libegl& libegl() {
  static const Libegl kCalls = [] {
    ::dlopen("libEGL.so.1", RTLD_LAZY | RTLD_GLOBAL);
    Libegl calls{};
    findInEgl(calls.bindApi, "eglBindAPI");
    findInEgl(calls.chooseConfig, "eglChooseConfig");
    findInEgl(calls.createContext, "eglCreateContext");
    findInEgl(calls.createPbufferSurface, "eglCreatePbufferSurface");
    findInEgl(calls.destroyContext, "eglDestroyContext");
    findInEgl(calls.destroySurface, "eglDestroySurface");
    findInEgl(calls.getConfigAttrib, "eglGetConfigAttrib");
    findInEgl(calls.getError, "eglGetError");
    findInEgl(calls.getProcAddress, "eglGetProcAddress");
    findInEgl(calls.initialize, "eglInitialize");
    findInEgl(calls.makeCurrent, "eglMakeCurrent");
    findInEgl(calls.terminate, "eglTerminate");
    return calls;
  }();
  return kCalls;
}

}  // namespace offstage::renderer
