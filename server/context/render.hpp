#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/base/error.hpp"
#include "protocol/base/stats.hpp"
#include "protocol/model/output.hpp"
#include "protocol/templates/arguments.hpp"
#include "renderer/assets/asset.hpp"
#include "server/context/worker_context.hpp"

namespace offstage::server {

struct EncodedFrame {
  double time = 0;
  std::string image;  // Only with `separateFrames`.
  Stats stats;
  std::vector<TraceEntry> trace;
};

struct RenderResult {
  protocol::ImageFormat format = protocol::ImageFormat::Png;
  std::optional<int> frameCount;  // Absent if the document has no `frames`.
  PixelSize size;                 // Of the first frame.
  std::string image;              // All frames in one file, unless they are separate.
  std::vector<EncodedFrame> frames;
  std::vector<Warning> warnings;
};

struct RenderOptions {
  std::optional<protocol::ImageFormat>
      format;  // From a file name. The document may not contradict it.
  bool separateFrames = false;
  bool trace = false;
  protocol::ParamValues params;
  // Called whenever a frame has been added. It may take that frame's image.
  std::function<void(RenderResult& soFar)> afterFrame;
};

// The end of a separate frame's file name, as in "-0007.png".
std::string frameSuffix(size_t index, protocol::ImageFormat format);

// From a document's text to encoded pixels: what `POST /v1/render` and `offstage render` run.
RenderResult renderText(WorkerContext& context, std::string_view text,
                        renderer::AssetSource& assets, const RenderOptions& options = {});

}  // namespace offstage::server
