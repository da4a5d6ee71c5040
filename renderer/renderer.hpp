#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "protocol/base/error.hpp"
#include "protocol/base/footprint.hpp"
#include "protocol/base/stats.hpp"
#include "protocol/document_source.hpp"
#include "protocol/model/mesh_pose.hpp"
#include "renderer/assets/asset_loader.hpp"
#include "renderer/device/device_choice.hpp"
#include "renderer/image/bitmap.hpp"
#include "renderer/support/cache_budget.hpp"
#include "renderer/support/cache_counts.hpp"
#include "renderer/support/work_meter.hpp"

namespace offstage::renderer {

class BandSource;
class Face;

// All that a frame gives but its pixels.
struct FrameReport {
  Stats stats;  // The caller adds the times of parsing and encoding, and the total.
  std::vector<TraceEntry> trace;
  std::vector<Warning> warnings;
  std::vector<std::shared_ptr<const Face>> faces;  // Those used so far. They come with the trace.
  std::vector<Footprint> footprints;
  const DeviceInfo* device = nullptr;  // The one that drew it, which the renderer owns.
};

struct RenderedFrame : FrameReport {
  StraightImage image;
};

RenderedFrame joinFrame(FrameReport& report, BandSource& bands);

// What the frames of one render share.
struct RenderContext {
  AssetLoader& assets;
  WorkMeter& work;
  bool trace = false;
  std::optional<int> width;  // Of the output. It sets the pixel ratio in place of the document.
  bool footprints = false;
};

struct RendererCacheCounts {
  CacheCounts images;   // Decoded.
  CacheCounts sprites;  // Resampled.
  CacheCounts masks;    // Glyphs, paths and shadows.
};

// The pipeline from a document to pixels. It owns the device and the caches, and stays on the
// thread that made it. A process needs only one.
class Renderer {
 public:
  // Throws DeviceUnavailable with the cause.
  Renderer(const DeviceChoice& device, const Limits& limits);
  ~Renderer();

  const DeviceInfo& device() const;
  // Compiles the common shaders, for a process that will render many documents.
  void warmUp();
  // After an error of the device, this renderer draws nothing more. A new one may.
  bool deviceFailed() const;
  RendererCacheCounts cacheCounts() const;
  CacheBudget cacheBudget() const;

  double clipDuration(std::string_view src, const protocol::ClipName& clip,
                      const RenderContext& context);

  // Renders each of the document's frames, and hands it over before making the next. A large
  // frame is drawn as its bands are asked for, which adds to the report's stats.
  using BandSink = std::function<void(double time, FrameReport& report, BandSource& bands)>;
  void renderBands(const protocol::DocumentSource& source, const RenderContext& context,
                   const BandSink& sink);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace offstage::renderer
