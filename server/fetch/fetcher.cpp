#include "server/fetch/fetcher.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "protocol/base/error.hpp"
#include "server/fetch/content_coding.hpp"
#include "server/fetch/libcurl.hpp"
#include "server/fetch/web_url.hpp"

namespace offstage::server {
namespace {

constexpr int kMostRedirects = 5;

// Counts the bytes that arrive, whatever the headers claim.
struct Download {
  static size_t append(const char* bytes, size_t /*one*/, size_t count, void* self) {
    Download& download = *static_cast<Download*>(self);
    if (std::cmp_greater(download.body.size() + count, download.room)) return CURL_WRITEFUNC_ERROR;
    download.body.append(bytes, count);
    return count;
  }

  int64_t room;
  std::string body;
};

[[noreturn]] void failToFetch(std::string_view subject, std::string_view reason) {
  throw Error(ErrorCode::FetchFailed, fmt::format("cannot fetch {}: {}", subject, reason));
}

[[noreturn]] void refuseAsTooLarge(std::string_view subject, int64_t maxBytes) {
  throw limitError(Limit::Body,
                   fmt::format("{} is too large: a render may fetch {} bytes in all (<limit>)",
                               subject, maxBytes));
}

// All lines of the last response's Content-Encoding, as one list.
std::string codingsOfResponse(CURL* curl) {
  std::string codings;
  curl_header* line = nullptr;
  for (size_t index = 0;
       libcurl().easyHeader(curl, "Content-Encoding", index, CURLH_HEADER, -1, &line) == CURLHE_OK;
       ++index) {
    codings.append(index > 0 ? ", " : "").append(line->value);
  }
  return codings;
}

CURLcode download(CURL* curl, const WebUrl& url, std::chrono::milliseconds time, Download& into) {
  const auto set = libcurl().easySetopt;
  set(curl, CURLOPT_CURLU, url.handle());
  set(curl, CURLOPT_PROXY, "");  // Or else the environment could pick another host.
  set(curl, CURLOPT_USERAGENT, "offstage");
  set(curl, CURLOPT_ACCEPT_ENCODING, kContentCodings);
  set(curl, CURLOPT_HTTP_CONTENT_DECODING, 0L);
  set(curl, CURLOPT_TIMEOUT_MS, static_cast<long>(time.count()));
  set(curl, CURLOPT_QUICK_EXIT, 1L);  // Does not wait for a name lookup that hangs.
  set(curl, CURLOPT_MAXFILESIZE_LARGE, static_cast<curl_off_t>(into.room));
  set(curl, CURLOPT_WRITEFUNCTION, &Download::append);
  set(curl, CURLOPT_WRITEDATA, &into);
  return libcurl().easyPerform(curl);
}

}  // namespace

struct Fetcher::Response {
  long status = 0;
  std::string redirect;  // Absolute, or empty.
  std::string body;
};

Fetcher::Fetcher(FetchSettings settings, int64_t maxBytes)
    : settings_(std::move(settings)),
      maxBytes_(maxBytes),
      curl_(nullptr, [](void* curl) { libcurl().easyCleanup(curl); }) {}

// Redirects are followed here and not by libcurl, so that each is checked before it is called.
std::string Fetcher::fetch(std::string_view url, FetchUsage& used) {
  const std::string first = quote(withoutSecrets(url));
  std::string subject = first;
  WebUrl next(url);
  for (int redirects = 0; redirects <= kMostRedirects; ++redirects) {
    if (std::ranges::count(settings_.origins, next.origin()) == 0) {
      throw Error(ErrorCode::AssetForbidden,
                  fmt::format("the URL {} is on the origin {}, which no --fetch-origin allows",
                              subject, quote(next.origin())));
    }
    Response response = request(next, subject, used);
    if (response.status == 200) return std::move(response.body);
    if (response.redirect.empty()) {
      failToFetch(subject, fmt::format("the origin answered with status {}", response.status));
    }
    subject =
        fmt::format("{} (a redirect from {})", quote(withoutSecrets(response.redirect)), first);
    if (!isWebUrl(response.redirect)) failToFetch(subject, "only http and https are followed");
    next = WebUrl(response.redirect);
  }
  failToFetch(first, fmt::format("it redirects more than {} times", kMostRedirects));
}

Fetcher::Response Fetcher::request(const WebUrl& url, const std::string& subject,
                                   FetchUsage& used) {
  if (!curl_) curl_.reset(libcurl().easyInit());
  if (!curl_) failToFetch(subject, "libcurl cannot start");

  Download received{.room = maxBytes_ - used.bytes};
  const auto timeLeft = std::chrono::ceil<std::chrono::milliseconds>(settings_.timeout - used.time);
  const auto start = std::chrono::steady_clock::now();
  // To libcurl, a time of zero is no limit.
  const CURLcode result = timeLeft.count() > 0 ? download(curl_.get(), url, timeLeft, received)
                                               : CURLE_OPERATION_TIMEDOUT;
  used.time += std::chrono::steady_clock::now() - start;

  if (result == CURLE_FILESIZE_EXCEEDED || result == CURLE_WRITE_ERROR) {
    refuseAsTooLarge(subject, maxBytes_);
  }
  if (result == CURLE_OPERATION_TIMEDOUT) {
    failToFetch(subject, fmt::format("a render may fetch for {} s in all (--fetch-timeout)",
                                     settings_.timeout.count()));
  }
  if (result != CURLE_OK) failToFetch(subject, libcurl().easyStrerror(result));

  Response response{.body = std::move(received.body)};
  const char* redirect = nullptr;
  libcurl().easyGetinfo(curl_.get(), CURLINFO_RESPONSE_CODE, &response.status);
  libcurl().easyGetinfo(curl_.get(), CURLINFO_REDIRECT_URL, &redirect);
  if (redirect != nullptr) response.redirect = redirect;
  if (response.status == 200)
    response.body = decoded(std::move(response.body), subject, received.room);
  used.bytes += std::ssize(response.body);
  return response;
}

std::string Fetcher::decoded(std::string body, const std::string& subject, int64_t room) const {
  const std::string codings = codingsOfResponse(curl_.get());
  DecodedContent content = decodeContent(std::move(body), codings, room);
  if (content.outcome == DecodedContent::Outcome::TooLarge) refuseAsTooLarge(subject, maxBytes_);
  if (content.outcome == DecodedContent::Outcome::Damaged) {
    failToFetch(subject, "its body does not decode as its Content-Encoding, " + quote(codings));
  }
  return std::move(content.bytes);
}

}  // namespace offstage::server
