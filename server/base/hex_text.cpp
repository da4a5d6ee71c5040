#include "server/base/hex_text.hpp"

#include <fmt/core.h>

#include <random>

namespace offstage::server {

std::string toHash(const renderer::Digest& digest) {
  return fmt::format("{:016x}{:016x}", digest.high, digest.low);
}

std::string randomHex(int words) {
  std::random_device random;
  std::string text;
  for (int word = 0; word < words; ++word) text += fmt::format("{:08x}", random());
  return text;
}

}  // namespace offstage::server
