#include "server/base/sha256.hpp"

#include <fmt/format.h>
#include <openssl/hmac.h>
#include <openssl/sha.h>

#include "protocol/base/error.hpp"

namespace offstage::server {
namespace {

const unsigned char* bytesOf(std::string_view text) {
  return reinterpret_cast<const unsigned char*>(text.data());
}

}  // namespace

std::string inHex(std::string_view bytes) {
  return fmt::format("{:02x}", fmt::join(bytesOf(bytes), bytesOf(bytes) + bytes.size(), ""));
}

std::string sha256Of(std::string_view text) {
  std::string hash(SHA256_DIGEST_LENGTH, '\0');
  if (!SHA256(bytesOf(text), text.size(), reinterpret_cast<unsigned char*>(hash.data()))) {
    throw Error(ErrorCode::Internal, "OpenSSL cannot compute SHA-256");
  }
  return hash;
}

std::string hmacSha256Of(std::string_view key, std::string_view text) {
  std::string mac(SHA256_DIGEST_LENGTH, '\0');
  if (!HMAC(EVP_sha256(), key.data(), static_cast<int>(key.size()), bytesOf(text), text.size(),
            reinterpret_cast<unsigned char*>(mac.data()), nullptr)) {
    throw Error(ErrorCode::Internal, "OpenSSL cannot compute HMAC-SHA256");
  }
  return mac;
}

}  // namespace offstage::server
