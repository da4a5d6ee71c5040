#include "server/fetch/fetcher.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "server/fetch/content_coding.hpp"

namespace offstage::server {
namespace {

constexpr int kMostRedirects = 5;
constexpr size_t kMostIdleClients = 32;

// A 304 need not repeat the validators.
OriginVersion renewed(OriginVersion known, std::chrono::seconds freshFor) {
  known.freshFor = freshFor;
  return known;
}

}  // namespace

// Redirects are followed here and not by libcurl, so that each is checked before it is called.
Fetched Fetcher::fetch(std::string_view url, const std::string& subject, const OriginVersion* known,
                       const DownloadBounds& bounds) {
  std::string next(url);
  std::string shown = subject;
  auto freshFor = std::chrono::seconds::max();  // A redirect may change sooner than its target.
  for (int redirects = 0; redirects <= kMostRedirects; ++redirects) {
    const WebUrl parsed(next);
    guard_(parsed, shown);
    const bool isKnown = known != nullptr && known->url == next && known->canRevalidate();
    WebResponse response = request(parsed, isKnown ? known : nullptr, bounds);
    if (response.tooLarge) throw tooLargeToFetch(shown, bounds.maxBytes);
    if (!response.failure.empty()) throw fetchError(shown, response.failure);

    OriginVersion version = versionOf(next, response.cache);
    version.freshFor = freshFor = std::min(freshFor, version.freshFor);
    if (response.status == 304 && isKnown) return {std::nullopt, renewed(*known, freshFor)};
    if (response.status == 200) {
      return {decodedBody(std::move(response.body), response.codings, shown, bounds.maxBytes),
              std::move(version)};
    }
    if (response.redirect.empty()) {
      throw fetchError(shown, fmt::format("the origin answered with status {}", response.status),
                       response.status);
    }
    next = std::move(response.redirect);
    shown = fmt::format("{} (a redirect from {})", quote(withoutSecrets(next)), subject);
    if (!isWebUrl(next)) throw fetchError(shown, "only http and https are followed");
  }
  throw fetchError(subject, fmt::format("it redirects more than {} times", kMostRedirects));
}

WebResponse Fetcher::request(const WebUrl& url, const OriginVersion* known,
                             const DownloadBounds& bounds) {
  std::unique_lock lock(mutex_);
  if (idle_.empty()) idle_.emplace_back();
  WebClient client = std::move(idle_.back());
  idle_.pop_back();
  lock.unlock();
  WebResponse response = client.get(url, known, bounds);
  lock.lock();
  if (idle_.size() < kMostIdleClients) idle_.push_back(std::move(client));
  lock.unlock();
  return response;
}

void checkOrigin(const WebUrl& url, std::string_view subject,
                 const std::vector<std::string>& origins) {
  if (std::ranges::count(origins, url.origin()) > 0) return;
  throw Error(ErrorCode::AssetForbidden,
              fmt::format("the URL {} is on the origin {}, which no --fetch-origin allows", subject,
                          quote(url.origin())));
}

Error fetchError(std::string_view subject, std::string_view reason,
                 std::optional<int> originStatus) {
  Error error(ErrorCode::FetchFailed, fmt::format("cannot fetch {}: {}", subject, reason));
  error.originStatus = originStatus;
  return error;
}

Error tooLargeToFetch(std::string_view subject, int64_t maxBytes) {
  return limitError(Limit::Body,
                    fmt::format("{} is too large: a render may fetch {} bytes in all (<limit>)",
                                subject, maxBytes));
}

std::string decodedBody(std::string body, const std::string& codings, std::string_view subject,
                        int64_t maxBytes) {
  renderer::Decompressed content = decodeContent(std::move(body), codings, maxBytes);
  if (content.outcome == renderer::Decompressed::Outcome::TooLarge)
    throw tooLargeToFetch(subject, maxBytes);
  if (content.outcome == renderer::Decompressed::Outcome::Damaged) {
    throw fetchError(subject,
                     "its body does not decode as its Content-Encoding, " + quote(codings));
  }
  return std::move(content.bytes);
}

}  // namespace offstage::server
