#include "renderer/support/base64.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

namespace offstage::renderer {
namespace {

constexpr std::string_view kBase64Digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::string_view kBase64Spaces = " \t\n\f\r";

// Negative for what is not a digit, so that one test covers a whole group.
constexpr std::array<int8_t, 256> kBase64Values = [] {
  std::array<int8_t, 256> values{};
  values.fill(-1);
  for (int8_t value = 0; value < 64; ++value) values[kBase64Digits[value]] = value;
  values['-'] = 62;
  values['_'] = 63;
  return values;
}();

int32_t base64Value(char digit) { return kBase64Values[static_cast<uint8_t>(digit)]; }

char* storeBase64Group(int32_t group, char* out) {
  out[0] = static_cast<char>(group >> 16);
  out[1] = static_cast<char>(group >> 8);
  out[2] = static_cast<char>(group);
  return out + 3;
}

using Base64Block = uint8_t __attribute__((vector_size(16)));
constexpr int kBlockDigits = sizeof(Base64Block);
constexpr int kBlockBytes = kBlockDigits / 4 * 3;
constexpr int kBytesPastBlock = 2;

// False unless they are all digits of the standard alphabet. It also overwrites kBytesPastBlock.
bool decodeBase64Block(const char* in, char* out) {
  static_assert(std::endian::native == std::endian::little);
  using Pairs = uint16_t __attribute__((vector_size(16)));
  using Groups = uint32_t __attribute__((vector_size(16)));
  using Halves = uint64_t __attribute__((vector_size(16)));
  Base64Block digits;
  std::memcpy(&digits, in, sizeof(digits));
  // All ones where the digit is in the range.
  const auto within = [&](uint8_t first, uint8_t last) {
    return std::bit_cast<Base64Block>(digits - first <= static_cast<uint8_t>(last - first));
  };
  // No digit's offset is zero, so a zero marks a character that is not a digit.
  const Base64Block offsets = (within('A', 'Z') & static_cast<uint8_t>(0 - 'A')) |
                              (within('a', 'z') & static_cast<uint8_t>(26 - 'a')) |
                              (within('0', '9') & static_cast<uint8_t>(52 - '0')) |
                              (within('+', '+') & static_cast<uint8_t>(62 - '+')) |
                              (within('/', '/') & static_cast<uint8_t>(63 - '/'));
  const auto others = std::bit_cast<Halves>(offsets == 0);
  if ((others[0] | others[1]) != 0) return false;

  const auto sixes = std::bit_cast<Pairs>(digits + offsets);
  const auto twelves = std::bit_cast<Groups>((sixes & 0xFF) << 6 | sixes >> 8);
  const auto groups = std::bit_cast<Halves>((twelves & 0xFFFF) << 12 | twelves >> 16);
  const Halves joined = groups << 40 | groups >> 32 << 16;
  for (int half = 0; half < 2; ++half) {
    const uint64_t bytes = __builtin_bswap64(joined[half]);
    std::memcpy(out + half * kBlockBytes / 2, &bytes, sizeof(bytes));
  }
  return true;
}

}  // namespace

std::string encodeBase64(std::string_view bytes) {
  std::string text((bytes.size() + 2) / 3 * 4, '=');
  char* out = text.data();
  const auto byteAt = [&](size_t at) { return at < bytes.size() ? uint8_t(bytes[at]) : 0; };
  for (size_t at = 0; at < bytes.size(); at += 3, out += 4) {
    const int group = byteAt(at) << 16 | byteAt(at + 1) << 8 | byteAt(at + 2);
    out[0] = kBase64Digits[group >> 18];
    out[1] = kBase64Digits[group >> 12 & 63];
    if (at + 1 < bytes.size()) out[2] = kBase64Digits[group >> 6 & 63];
    if (at + 2 < bytes.size()) out[3] = kBase64Digits[group & 63];
  }
  return text;
}

std::optional<std::string> decodeBase64(std::string_view text) {
  text = text.substr(0, text.find_last_not_of("= \t\n\f\r") + 1);
  std::string bytes(text.size() / 4 * 3 + 3 + kBytesPastBlock, '\0');
  char* out = bytes.data();
  const char* in = text.data();
  const char* const end = in + text.size();
  int digits = 4;
  while (digits == 4) {
    for (; end - in >= kBlockDigits && decodeBase64Block(in, out); in += kBlockDigits) {
      out += kBlockBytes;
    }
    for (; end - in >= 4; in += 4) {
      const int32_t group = base64Value(in[0]) << 18 | base64Value(in[1]) << 12 |
                            base64Value(in[2]) << 6 | base64Value(in[3]);
      if (group < 0) break;
      out = storeBase64Group(group, out);
    }
    // One group the slow way: it has white space in it, or is the last.
    int32_t group = 0;
    for (digits = 0; digits < 4 && in != end; ++in) {
      if (base64Value(*in) >= 0) {
        group |= base64Value(*in) << (18 - 6 * digits++);
      } else if (kBase64Spaces.find(*in) == std::string_view::npos) {
        return std::nullopt;
      }
    }
    storeBase64Group(group, out);
    out += std::max(digits - 1, 0);
  }
  if (digits == 1) return std::nullopt;
  bytes.resize(out - bytes.data());
  return bytes;
}

}  // namespace offstage::renderer
