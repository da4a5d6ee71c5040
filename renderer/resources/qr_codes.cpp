#include "renderer/resources/qr_codes.hpp"

#include <fmt/core.h>
#include <qrencode.h>

#include <cerrno>

#include "protocol/base/error.hpp"

namespace offstage::renderer {
namespace {

using EncodedQr = std::unique_ptr<QRcode, decltype(&QRcode_free)>;

struct QrLevel {
  QRecLevel code;
  char name;
  int mostBytes;
};

// In the order of QrCode::Level.
constexpr QrLevel kQrLevels[] = {{QR_ECLEVEL_L, 'L', 2953},
                                 {QR_ECLEVEL_M, 'M', 2331},
                                 {QR_ECLEVEL_Q, 'Q', 1663},
                                 {QR_ECLEVEL_H, 'H', 1273}};
constexpr size_t kMostQrDigits = 7089;
constexpr int kSmallestQrSide = 21;

// Without the mark that its bytes are UTF-8, a reader has to guess their encoding.
QRcode* encodeAsUtf8(std::string_view text, QRecLevel level) {
  constexpr unsigned kUtf8Designator = 26;
  const std::unique_ptr<QRinput, decltype(&QRinput_free)> input(QRinput_new2(0, level),
                                                                QRinput_free);
  const auto* bytes = reinterpret_cast<const unsigned char*>(text.data());
  if (!input || QRinput_appendECIheader(input.get(), kUtf8Designator) != 0 ||
      QRinput_append(input.get(), QR_MODE_8, static_cast<int>(text.size()), bytes) != 0) {
    throw std::bad_alloc();
  }
  return QRcode_encodeInput(input.get());
}

EncodedQr encodeQr(std::string_view text, const QrLevel& level) {
  EncodedQr code(nullptr, QRcode_free);
  if (text.size() <= kMostQrDigits) {
    const bool ascii = std::ranges::all_of(text, [](unsigned char c) { return c > 0 && c < 128; });
    errno = 0;
    code.reset(ascii ? QRcode_encodeString(std::string(text).c_str(), 0, level.code, QR_MODE_8, 1)
                     : encodeAsUtf8(text, level.code));
    if (code) return code;
    if (errno == ENOMEM) throw std::bad_alloc();
  }
  throw Error(ErrorCode::InvalidValue,
              fmt::format("the text has {} bytes, and a QR code of level {} holds about {}",
                          text.size(), level.name, level.mostBytes));
}

QrSymbol symbolOf(const QRcode& code) {
  QrSymbol symbol{code.width};
  const auto dark = [&](int x, int y) { return (code.data[y * code.width + x] & 1) != 0; };
  for (int y = 0; y < code.width; ++y) {
    for (int x = 0; x < code.width; ++x) {
      if (!dark(x, y)) continue;
      if (x == 0 || !dark(x - 1, y)) symbol.runs.push_back({x, y, x, y + 1});
      ++symbol.runs.back().right;
    }
  }
  return symbol;
}

}  // namespace

const QrSymbol& QrCodes::find(std::string_view text, protocol::QrCode::Level level) {
  const Digest key = digestOf(digestOfBytes(text), level);
  if (const auto found = symbols_.find(key); found != symbols_.end()) return found->second;
  if (text.empty()) return symbols_[key] = {kSmallestQrSide};
  // Most of the time goes to trying eight masks on every module. It is charged five times over, so
  // that a frame with too many codes is refused soon.
  const auto bytes = static_cast<double>(std::min(text.size(), kMostQrDigits));
  work_.chargeOnce(key, 50'000 + 3500 * bytes, "encoding QR codes");
  return symbols_[key] = symbolOf(*encodeQr(text, kQrLevels[static_cast<size_t>(level)]));
}

}  // namespace offstage::renderer
