#include "server/http/access/signed_urls.hpp"

#include <fmt/format.h>
#include <openssl/crypto.h>

#include <algorithm>
#include <boost/url/encode.hpp>
#include <boost/url/rfc/unreserved_chars.hpp>
#include <optional>

#include "server/base/sha256.hpp"
#include "server/base/text_values.hpp"

namespace offstage::server {
namespace {

std::string signedText(const RequestTarget& target) {
  NamedValues pairs = target.query;
  std::erase_if(pairs, [](const auto& pair) { return pair.first == "sig"; });
  std::ranges::stable_sort(pairs, {}, &NamedValues::value_type::first);
  std::string text = target.path + '?';
  for (const auto& pair : pairs) {
    if (&pair != pairs.data()) text += '&';
    text += boost::urls::encode(pair.first, boost::urls::unreserved_chars) + '=' +
            boost::urls::encode(pair.second, boost::urls::unreserved_chars);
  }
  return text;
}

std::string signatureOf(std::string_view text, std::string_view key) {
  return inHex(hmacSha256Of(key, text));
}

std::optional<std::string_view> onlyValueOf(const NamedValues& query, std::string_view name) {
  std::optional<std::string_view> found;
  for (const auto& [key, value] : query) {
    if (key != name) continue;
    if (found) throw Error(ErrorCode::BadSignature, fmt::format("the query repeats {}", name));
    found = value;
  }
  return found;
}

void checkSignature(const RequestTarget& target, const std::vector<std::string>& keys) {
  const std::optional<std::string_view> given = onlyValueOf(target.query, "sig");
  if (!given) {
    throw Error(ErrorCode::BadSignature, "the URL has no sig; `offstage sign` adds one");
  }
  const std::string text = signedText(target);
  for (const std::string& key : keys) {
    const std::string right = signatureOf(text, key);
    // In constant time, or else the time taken would tell how much of a guess is right.
    if (given->size() == right.size() &&
        CRYPTO_memcmp(given->data(), right.data(), right.size()) == 0) {
      return;
    }
  }
  throw Error(ErrorCode::BadSignature,
              fmt::format("sig is not the lower-case hex HMAC-SHA256 of {} with any signing key",
                          quote(text)));
}

int64_t secondsLeft(std::string_view exp, int64_t now) {
  const std::optional<int64_t> end = parseNumber(exp, INT64_MIN, INT64_MAX);
  if (!end) {
    throw Error(ErrorCode::BadRequest,
                fmt::format("exp is {}; it takes a whole number of Unix seconds", quote(exp)));
  }
  if (*end > now) return *end - now;
  throw Error(ErrorCode::UrlExpired, fmt::format("exp is {}, and the time is {}", *end, now));
}

}  // namespace

std::string signTarget(const RequestTarget& target, std::string_view key) {
  const std::string text = signedText(target);
  return fmt::format("{}{}sig={}", text, text.ends_with('?') ? "" : "&", signatureOf(text, key));
}

std::string checkSignedUrl(const RequestTarget& target, const UrlSettings& settings, int64_t now) {
  const bool needsSignature = !settings.signingKeys.empty();
  if (needsSignature) checkSignature(target, settings.signingKeys);
  int64_t maxAge = settings.maxAge;
  if (const auto exp = onlyValueOf(target.query, "exp")) {
    maxAge = std::min(maxAge, secondsLeft(*exp, now));
  }
  // Without "public", a shared cache does not keep the answer to a request with credentials.
  return fmt::format("{}max-age={}", needsSignature ? "public, " : "", maxAge);
}

}  // namespace offstage::server
