#pragma once

#include <EGL/egl.h>

namespace offstage::renderer {

struct Libegl {
  decltype(&eglBindAPI) bindApi;
  decltype(&eglChooseConfig) chooseConfig;
  decltype(&eglCreateContext) createContext;
  decltype(&eglCreatePbufferSurface) createPbufferSurface;
  decltype(&eglDestroyContext) destroyContext;
  decltype(&eglDestroySurface) destroySurface;
  decltype(&eglGetConfigAttrib) getConfigAttrib;
  decltype(&eglGetError) getError;
  decltype(&eglGetProcAddress) getProcAddress;
  decltype(&eglInitialize) initialize;
  decltype(&eglMakeCurrent) makeCurrent;
  decltype(&eglTerminate) terminate;
};

// Opens the library at the first call, so that the simd device runs on a machine without it.
// Throws DeviceUnavailable, naming the packages to install.
const Libegl& libegl();

}  // namespace offstage::renderer
