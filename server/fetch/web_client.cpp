#include "server/fetch/web_client.hpp"

#include <algorithm>

#include "protocol/base/error.hpp"
#include "server/fetch/content_coding.hpp"
#include "server/fetch/libcurl.hpp"

namespace offstage::server {
namespace {

// Counts the bytes that arrive, whatever the headers claim.
struct BodyReceiver {
  static size_t append(const char* bytes, size_t /*one*/, size_t count, void* self) {
    BodyReceiver& receiver = *static_cast<BodyReceiver*>(self);
    if (!receiver.makeRoom(static_cast<int64_t>(receiver.body.size() + count))) {
      return CURL_WRITEFUNC_ERROR;
    }
    receiver.body.append(bytes, count);
    return count;
  }

  // Takes room for an announced length at once, so that downloads do not each get half of theirs.
  bool makeRoom(int64_t size) {
    if (size <= reserved) return true;
    if (size > bounds.maxBytes) return false;
    curl_off_t announced = 0;
    libcurl().easyGetinfo(curl, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &announced);
    reserved = std::min<int64_t>(announced >= size ? announced : 2 * size, bounds.maxBytes);
    lacksRoom = !bounds.lease.tryToHold(reserved);
    if (!lacksRoom) body.reserve(reserved);
    // Its second try must not run out of room again.
    if (lacksRoom && announced < size) reserved = bounds.maxBytes;
    return !lacksRoom;
  }

  CURL* curl;
  const DownloadBounds& bounds;
  std::string body;
  int64_t reserved = 0;
  bool lacksRoom = false;
};

std::unique_ptr<curl_slist, void (*)(curl_slist*)> conditionFor(const OriginVersion* known) {
  curl_slist* lines = nullptr;
  if (known != nullptr && known->canRevalidate()) {
    const std::string line = known->entityTag.empty() ? "If-Modified-Since: " + known->lastModified
                                                      : "If-None-Match: " + known->entityTag;
    lines = libcurl().slistAppend(nullptr, line.c_str());
  }
  return {lines, libcurl().slistFreeAll};
}

}  // namespace

WebClient::WebClient()
    : easy_(libcurl().easyInit(), [](void* easy) { libcurl().easyCleanup(easy); }),
      multi_(libcurl().multiInit(), [](void* multi) { libcurl().multiCleanup(multi); }) {
  if (!easy_ || !multi_) throw Error(ErrorCode::FetchFailed, "libcurl cannot start");
  const auto set = libcurl().easySetopt;
  set(easy_.get(), CURLOPT_PROXY, "");  // Or else the environment could pick another host.
  set(easy_.get(), CURLOPT_USERAGENT, "offstage");
  set(easy_.get(), CURLOPT_ACCEPT_ENCODING, kContentCodings);
  set(easy_.get(), CURLOPT_HTTP_CONTENT_DECODING, 0L);
  set(easy_.get(), CURLOPT_NOSIGNAL, 1L);
  set(easy_.get(), CURLOPT_QUICK_EXIT, 1L);  // Does not wait for a name lookup that hangs.
  set(easy_.get(), CURLOPT_WRITEFUNCTION, &BodyReceiver::append);
}

WebResponse WebClient::get(const WebUrl& url, const OriginVersion* known,
                           const DownloadBounds& bounds) {
  CURL* curl = easy_.get();
  BodyReceiver received{curl, bounds};
  const auto condition = conditionFor(known);
  const auto set = libcurl().easySetopt;
  set(curl, CURLOPT_CURLU, url.handle());
  set(curl, CURLOPT_HTTPHEADER, condition.get());
  set(curl, CURLOPT_MAXFILESIZE_LARGE, static_cast<curl_off_t>(bounds.maxBytes));
  set(curl, CURLOPT_WRITEDATA, &received);
  const auto result = static_cast<CURLcode>(transfer(bounds.stop));

  if (received.lacksRoom) throw NoRoom{received.reserved};
  if (result == CURLE_FILESIZE_EXCEEDED || result == CURLE_WRITE_ERROR) return {.tooLarge = true};
  if (result != CURLE_OK) return {.failure = libcurl().easyStrerror(result)};
  long status = 0;
  const char* redirect = nullptr;
  libcurl().easyGetinfo(curl, CURLINFO_RESPONSE_CODE, &status);
  libcurl().easyGetinfo(curl, CURLINFO_REDIRECT_URL, &redirect);
  return {.status = static_cast<int>(status),
          .redirect = redirect != nullptr ? redirect : "",
          .codings = header("Content-Encoding"),
          .cache = {header("ETag"), header("Last-Modified"), header("Date"),
                    header("Cache-Control"), header("Age")},
          .body = std::move(received.body)};
}

int WebClient::transfer(const std::stop_token& stop) {
  constexpr int kLongestPollMs = 1000;
  CURLM* multi = multi_.get();
  const std::stop_callback wake(stop, [multi] { libcurl().multiWakeup(multi); });
  libcurl().multiAddHandle(multi, easy_.get());
  int running = 1;
  while (!stop.stop_requested() && libcurl().multiPerform(multi, &running) == CURLM_OK &&
         running > 0) {
    libcurl().multiPoll(multi, nullptr, 0, kLongestPollMs, nullptr);
  }
  int others = 0;
  const CURLMsg* ending = libcurl().multiInfoRead(multi, &others);
  const CURLcode result = ending != nullptr ? ending->data.result : CURLE_ABORTED_BY_CALLBACK;
  libcurl().multiRemoveHandle(multi, easy_.get());
  return result;
}

// All lines of that name in the last response, as one list.
std::string WebClient::header(const char* name) const {
  std::string values;
  curl_header* line = nullptr;
  for (size_t index = 0;
       libcurl().easyHeader(easy_.get(), name, index, CURLH_HEADER, -1, &line) == CURLHE_OK;
       ++index) {
    values.append(index > 0 ? ", " : "").append(line->value);
  }
  return values;
}

}  // namespace offstage::server
