#include "server/fetch/libcurl.hpp"

#include "renderer/support/shared_library.hpp"

namespace offstage::server {
namespace {

Libcurl openLibcurl() {
  const renderer::SharedLibrary library("libcurl.so.4", "libcurl4");
  Libcurl calls{};
  library.find(calls.easyInit, "curl_easy_init");
  library.find(calls.easyCleanup, "curl_easy_cleanup");
  library.find(calls.easyReset, "curl_easy_reset");
  library.find(calls.easySetopt, "curl_easy_setopt");
  library.find(calls.easyPerform, "curl_easy_perform");
  library.find(calls.easyGetinfo, "curl_easy_getinfo");
  library.find(calls.easyHeader, "curl_easy_header");
  library.find(calls.easyStrerror, "curl_easy_strerror");
  library.find(calls.slistAppend, "curl_slist_append");
  library.find(calls.slistFreeAll, "curl_slist_free_all");
  library.find(calls.multiInit, "curl_multi_init");
  library.find(calls.multiCleanup, "curl_multi_cleanup");
  library.find(calls.multiAddHandle, "curl_multi_add_handle");
  library.find(calls.multiRemoveHandle, "curl_multi_remove_handle");
  library.find(calls.multiPerform, "curl_multi_perform");
  library.find(calls.multiPoll, "curl_multi_poll");
  library.find(calls.multiWakeup, "curl_multi_wakeup");
  library.find(calls.multiInfoRead, "curl_multi_info_read");
  library.find(calls.url, "curl_url");
  library.find(calls.urlCleanup, "curl_url_cleanup");
  library.find(calls.urlSet, "curl_url_set");
  library.find(calls.urlGet, "curl_url_get");
  library.find(calls.urlStrerror, "curl_url_strerror");
  library.find(calls.free, "curl_free");
  return calls;
}

}  // namespace

const Libcurl& libcurl() {
  static const Libcurl kCalls = openLibcurl();
  return kCalls;
}

}  // namespace offstage::server
