#pragma once

#include <unordered_map>

#include "protocol/model/drawable.hpp"
#include "renderer/support/work_meter.hpp"

namespace offstage::renderer {

struct QrSymbol {
  int side = 0;                 // In modules, with no quiet zone.
  std::vector<PixelRect> runs;  // Of dark modules, each within one row.
};

// The QR codes of one render, each encoded once.
class QrCodes {
 public:
  explicit QrCodes(WorkMeter& work) : work_(work) {}

  // An empty text has the smallest size, and no dark modules. Throws if the text is too long.
  const QrSymbol& find(std::string_view text, protocol::QrCode::Level level);

 private:
  WorkMeter& work_;
  std::unordered_map<Digest, QrSymbol, Digest::Hash> symbols_;
};

}  // namespace offstage::renderer
