#pragma once

#include <curl/curl.h>

namespace offstage {

// libcurl and the two dozen libraries under it take a third of the binary's time to start, and few
// runs fetch anything. So it is opened at first use.
struct Libcurl {
  decltype(&curl_easy_init) easyInit;
  decltype(&curl_easy_cleanup) easyCleanup;
  decltype(&curl_easy_setopt) easySetopt;
  decltype(&curl_easy_perform) easyPerform;
  decltype(&curl_easy_getinfo) easyGetinfo;
  decltype(&curl_easy_strerror) easyStrerror;
  decltype(&curl_url) url;
  decltype(&curl_url_cleanup) urlCleanup;
  decltype(&curl_url_set) urlSet;
  decltype(&curl_url_get) urlGet;
  decltype(&curl_url_strerror) urlStrerror;
  decltype(&curl_free) free;
};

// Throws IoFailed if it is not installed.
const Libcurl& libcurl();

}  // namespace offstage
