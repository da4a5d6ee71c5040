#include "server/fetch/libcurl.hpp"

#include <dlfcn.h>

#include "protocol/error.hpp"

namespace offstage {
namespace {

Libcurl openLibcurl() {
  void* library = ::dlopen("libcurl.so.4", RTLD_NOW);
  Libcurl calls{};
  const auto find = [&]<typename Function>(Function& function, const char* name) {
    function = library != nullptr ? reinterpret_cast<Function>(::dlsym(library, name)) : nullptr;
    if (function == nullptr) throw Error(ErrorCode::IoFailed, "URLs need the package libcurl4");
  };
  find(calls.easyInit, "curl_easy_init");
  find(calls.easyCleanup, "curl_easy_cleanup");
  find(calls.easySetopt, "curl_easy_setopt");
  find(calls.easyPerform, "curl_easy_perform");
  find(calls.easyGetinfo, "curl_easy_getinfo");
  find(calls.easyStrerror, "curl_easy_strerror");
  find(calls.url, "curl_url");
  find(calls.urlCleanup, "curl_url_cleanup");
  find(calls.urlSet, "curl_url_set");
  find(calls.urlGet, "curl_url_get");
  find(calls.urlStrerror, "curl_url_strerror");
  find(calls.free, "curl_free");
  return calls;
}

}  // namespace

const Libcurl& libcurl() {
  static const Libcurl kCalls = openLibcurl();
  return kCalls;
}

}  // namespace offstage
