#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/error.hpp"
#include "protocol/output.hpp"
#include "protocol/stats.hpp"
#include "renderer/assets/asset.hpp"
#include "server/jobs/studio.hpp"

namespace offstage {

struct RenderOptions {
  std::optional<ImageFormat> format;  // From a file name. The document may not contradict it.
  bool trace = false;
};

struct EncodedFrame {
  double time = 0;
  std::string image;
  Stats stats;
  std::vector<TraceEntry> trace;
};

struct RenderResult {
  ImageFormat format = ImageFormat::Png;
  PixelSize size;
  std::vector<EncodedFrame> frames;
  std::vector<Warning> warnings;
};

// From a document's text to encoded pixels: what `POST /v1/render` and `offstage render` run.
RenderResult renderText(Studio& studio, std::string_view text, AssetSource& assets,
                        const RenderOptions& options = {});

}  // namespace offstage
