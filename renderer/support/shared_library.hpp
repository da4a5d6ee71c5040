#pragma once

#include <dlfcn.h>

#include <string>

#include "protocol/base/error.hpp"

namespace offstage::renderer {

// A library that few runs need, and that would slow the start of all if it were linked. It stays
// open until the process ends.
class SharedLibrary {
 public:
  SharedLibrary(const char* file, const char* package)
      : handle_(::dlopen(file, RTLD_NOW)), package_(package) {}

  // Throws IoFailed, naming the package to install.
  template <typename Function>
  void find(Function*& function, const char* name) const {
    function = handle_ != nullptr ? reinterpret_cast<Function*>(::dlsym(handle_, name)) : nullptr;
    if (function == nullptr) throw Error(ErrorCode::IoFailed, "this needs the package " + package_);
  }

 private:
  void* handle_;
  std::string package_;
};

}  // namespace offstage::renderer
